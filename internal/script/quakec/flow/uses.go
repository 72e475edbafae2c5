package flow

import (
	"strings"

	"mappipe/internal/script/quakec/progs"
)

// place is where a value is kept: the offset of a field, or minus the offset of a global string.
type place int

// placeOf returns the field or the global string that an atom is.
func placeOf(a atom) place {
	if a.kind == shared {
		return place(-a.n)
	}
	return place(a.n)
}

// source returns the place that a fact's value is read from, unless the value is a constant.
func (f fact) source() (p place, isRead bool) {
	return placeOf(f.atom), f.isField && f.kind == constant || !f.isField && f.kind == shared
}

// searchesNames reports whether a fact is about a search for a name, and not for a class or a model.
func (a *Analysis) searchesNames(f fact) bool {
	field := f.foundIn.n
	return f.use != 0 && a.typeOf(f.foundIn) == progs.TypeString &&
		field != progs.FieldClassName && field != progs.FieldModel
}

// usualRoles has the engine's own name and link. Mods number their further ones.
var usualRoles = map[string]Use{"targetname": Name, "target": Link}

// findRoles sorts the fields that meet in calls of find into names and links. The call alone does not tell which is
// which, since a receiver may look for its senders too. But what meets a name is a link, and what meets a link is a
// name.
func (a *Analysis) findRoles() {
	meets := map[place][]place{}
	var searched []place
	for _, b := range a.bodies {
		for _, f := range b.facts {
			field := placeOf(f.foundIn)
			if key, isRead := f.source(); isRead && a.searchesNames(f) && key != field && key != progs.FieldClassName {
				meets[field] = append(meets[field], key)
				meets[key] = append(meets[key], field)
				searched = append(searched, field)
			}
		}
	}
	a.roles = map[place]Use{}
	var pending []place
	assign := func(p place, role Use) {
		if a.roles[p] == 0 && meets[p] != nil {
			a.roles[p] = role
			pending = append(pending, p)
		}
	}
	spread := func() {
		for ; len(pending) > 0; pending = pending[1:] {
			for _, other := range meets[pending[0]] {
				assign(other, (Name|Link)&^a.roles[pending[0]])
			}
		}
	}
	a.isUsual = map[place]bool{}
	for _, def := range a.FieldDefs {
		if role := usualRoles[strings.TrimRight(def.Name, "0123456789")]; role != 0 {
			assign(place(def.Offset), role)
			a.isUsual[place(def.Offset)] = true
		}
	}
	spread()
	for _, field := range searched {
		assign(field, Name)
		spread()
	}
}

// usesIn returns what some bodies do with each place. If they are not the whole program, anywhere has the uses in the
// whole, since a value that they copy into a link or a name may be taken up by any code.
func (a *Analysis) usesIn(bodies []*body, anywhere map[place]Use) map[place]Use {
	uses := map[place]Use{}
	// copiedFrom lists the places whose values are stored in each place.
	copiedFrom := map[place][]place{}
	var pending []place
	add := func(p place, use Use) {
		switch role := a.roles[p]; {
		case p == progs.FieldClassName:
			return
		case role == Name:
			use &^= Wiring &^ Name
		case role == Link && a.isUsual[p]:
			use &^= Name
		}
		if a.isUsual[p] {
			// A mod that shows these does so for its developers.
			use &= Wiring
		}
		if use&^uses[p] != 0 {
			uses[p] |= use
			pending = append(pending, p)
		}
	}
	for _, b := range bodies {
		isActedOn := b.actedOn()
		for _, f := range b.facts {
			from, isRead := f.source()
			into := placeOf(f.foundIn)
			switch {
			case !isRead:
			case f.use == 0:
				copiedFrom[into] = append(copiedFrom[into], from)
				if IsOnlyWiring(anywhere[into]) {
					add(from, likeliest(anywhere[into]))
				}
			case f.foundIn.kind == none:
				add(from, f.use)
			case !a.searchesNames(f) || a.roles[from] != Link:
			case isActedOn[f.origin]:
				add(from, f.use|Link)
			default:
				add(from, Link|Steers)
			}
		}
	}
	if anywhere == nil {
		for p, role := range a.roles {
			add(p, role)
		}
	}
	for ; len(pending) > 0; pending = pending[1:] {
		for _, from := range copiedFrom[pending[0]] {
			add(from, uses[pending[0]])
		}
	}
	return uses
}

// likeliest returns the uses of a link that a value which is copied into it is likely to get.
func likeliest(use Use) Use {
	if use&Fires != 0 {
		return use &^ Steers
	}
	return use
}

// actedOn marks the searches whose entities a body fires or removes.
func (b *body) actedOn() (searches map[origin]bool) {
	for _, f := range b.facts {
		if f.use == Fires || f.use == Removes {
			if searches == nil {
				searches = map[origin]bool{}
			}
			searches[f.origin] = true
		}
	}
	return searches
}

// IsOnlyWiring reports whether the uses of a field are those of a link or a name, and no others.
func IsOnlyWiring(use Use) bool { return use != 0 && use&^Wiring == 0 }

// findFixedNames collects the constants that are looked for in names and links, or are stored in them.
func (a *Analysis) findFixedNames() {
	a.fixedNames = map[string]bool{}
	for _, b := range a.bodies {
		for _, f := range b.facts {
			into := placeOf(f.foundIn)
			isWiring := IsOnlyWiring(a.anywhere[into]) || into == progs.FieldTarget || into == progs.FieldTargetName
			if f.kind == constant && !f.isField && f.foundIn.kind != none && isWiring && f.n < len(a.Strings) {
				a.fixedNames[a.Text(f.n)] = true
			}
		}
	}
	delete(a.fixedNames, "")
}
