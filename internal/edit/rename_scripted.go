package edit

import (
	"slices"

	"mappipe/internal/base/diag"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/script/doomscript/scan"
)

// Script is a map's own script, for the sake of the names in it.
type Script struct {
	// IsWritable tells that the script will be written along with the map. What it includes never is, as other maps may share that.
	IsWritable bool
	// IsChanged tells that a name has been changed in its text.
	IsChanged bool

	files []*scriptFile // its own, and then those that it includes
}

// maxIncluded is the most files of a script that are searched for a name.
const maxIncluded = 1000

// NewScript reads a script for its names. An include that cannot be found is passed over: it is the game's, and names nothing in a map.
func NewScript(own scan.Source, include scan.Includer) (*Script, error) {
	s := &Script{}
	seen := map[string]bool{own.ID: true}
	for queue := []scan.Source{own}; len(queue) > 0 && len(s.files) < maxIncluded; queue = queue[1:] {
		file, err := newScriptFile(queue[0])
		if err != nil {
			return nil, err
		}
		s.files = append(s.files, file)
		for _, path := range file.includes() {
			if source, err := include(file.Source, path); err == nil && !seen[source.ID] {
				seen[source.ID] = true
				queue = append(queue, source)
			}
		}
	}
	return s, nil
}

// Text returns that of the script's own file, as it is now.
func (s *Script) Text() string { return s.files[0].Text }

// usesOf returns the places where the script has a name, and the keys whose values it takes for names.
func (s *Script) usesOf(name string, rules *classes.MapClasses) (uses []nameUse, keys []string) {
	findsAny := false
	for _, file := range s.files {
		_, hasOthers := file.argumentsOf("getEntity")
		read, _ := file.argumentsOf("getEntityKey")
		findsAny = findsAny || hasOthers
		keys = append(keys, read...)
	}
	for _, file := range s.files {
		uses = append(uses, file.usesOf(name, rules, findsAny)...)
	}
	return uses, keys
}

func (s *Script) canRewrite(use nameUse) bool {
	return s.IsWritable && use.file == s.files[0] && use.kind != useIndirect
}

// Rename is [Rename] for a map that has this script. The name follows into the script if it can do so everywhere.
// Otherwise the entities keep the old one in the key by which a script finds them, and note is told.
func (s *Script) Rename(m *level.Map, rules *classes.MapClasses, picked []*level.Entity, old, name string, note, warn func(error)) (found bool, err error) {
	isOld := func(text string) bool { return rules.FoldName(text) == rules.FoldName(old) }
	isKnownByOld := func(e *level.Entity) bool { return isOld(classes.ScriptName(e)) }
	hasOldName := func(e *level.Entity) bool { return isOld(e.Value("targetname")) }
	known := slices.DeleteFunc(slices.Clone(m.Entities), func(e *level.Entity) bool { return !isKnownByOld(e) })
	wasDefined := slices.ContainsFunc(m.Entities, hasOldName)

	uses, keys := s.usesOf(old, rules)
	canPin := len(keys) == 0 && rules.Game != level.Doom3 && !slices.ContainsFunc(known, func(e *level.Entity) bool { return e.Value(classes.NameKey) != "" })
	pins := canPin && slices.ContainsFunc(uses, func(use nameUse) bool { return use.kind != useLink && !s.canRewrite(use) })
	if !pins {
		rules = rules.WithScriptKeys(keys)
	}
	found = Rename(m, rules, picked, old, name, warn)

	// A name that something still has is still good.
	lookupsFail := len(known) > 0 && !slices.ContainsFunc(known, isKnownByOld)
	linksFail := wasDefined && !slices.ContainsFunc(m.Entities, hasOldName)
	if lookupsFail && pins {
		for _, e := range known {
			Set(m, e, classes.NameKey, old)
		}
		note(diag.Errorf(m.Pos(known[0].Line), "%s keeps %s as its %q, by which the script %s finds it", known[0], diag.Quote(old), classes.NameKey, s.files[0].Name))
		lookupsFail = false
	}
	uses = slices.DeleteFunc(uses, func(use nameUse) bool {
		return use.kind == useLink && !linksFail || use.kind != useLink && !lookupsFail
	})
	return found, s.rewrite(uses, old, name, note, warn)
}

// rewrite changes those uses of a name that it can, and warns of the others.
func (s *Script) rewrite(uses []nameUse, old, name string, note, warn func(error)) (err error) {
	left := slices.DeleteFunc(slices.Clone(uses), s.canRewrite)
	for _, use := range left[:min(len(left), maxWarnings)] {
		warn(diag.Errorf(use.pos(), "the script still has %s here, which is now %s; change it by hand", diag.Quote(old), diag.Quote(name)))
	}
	uses = slices.DeleteFunc(uses, func(use nameUse) bool { return !s.canRewrite(use) })
	if len(uses) == 0 {
		return nil
	}
	note(diag.Errorf(uses[0].pos(), "%s becomes %s in %s of the script", diag.Quote(old), diag.Quote(name), diag.Count(len(uses), "place", "places")))
	own := s.files[0].Source
	own.Text = s.files[0].rewritten(uses, name)
	s.IsChanged = true
	s.files[0], err = newScriptFile(own)
	return err
}
