package edit

import (
	"slices"

	"mappipe/internal/base/diag"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/script/doomscript/scan"
)

// Script is a map's own Doom 3 script, read only so that the entity names in it can be renamed.
type Script struct {
	// IsWritable is set if the script will be written along with the map. Its included files are never written, as other
	// maps may share them.
	IsWritable bool
	// IsChanged is set once a name has been changed in the script's text.
	IsChanged bool

	files []*scriptFile // the script's own file, and then the files that it includes
}

// maxIncluded is the maximum number of a script's files that are searched for a name.
const maxIncluded = 1000

// NewScript reads a script and its includes. An include that cannot be found is skipped: it belongs to the game, and
// names nothing in a map.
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

// Text returns the current text of the script's own file.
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

// Rename is [Rename] for a map that has this script. The name is changed in the script too, if every use of it can be
// rewritten. Otherwise the entities keep the old name in the key by which a script finds them, and note is told.
func (s *Script) Rename(
	m *level.Map, rules *classes.MapClasses, picked []*level.Entity, old, name string, note, warn func(error),
) (found bool, err error) {
	isOld := func(text string) bool { return rules.Profile.FoldName(text) == rules.Profile.FoldName(old) }
	isKnownByOld := func(e *level.Entity) bool { return isOld(classes.ScriptName(e)) }
	hasOldName := func(e *level.Entity) bool { return isOld(e.Value("targetname")) }
	known := slices.DeleteFunc(slices.Clone(m.Entities), func(e *level.Entity) bool { return !isKnownByOld(e) })
	wasDefined := slices.ContainsFunc(m.Entities, hasOldName)

	uses, keys := s.usesOf(old, rules)
	hasNameKey := func(e *level.Entity) bool { return e.Value(classes.NameKey) != "" }
	isFixedLookup := func(use nameUse) bool { return use.kind != useLink && !s.canRewrite(use) }
	canPin := len(keys) == 0 && rules.Profile.NameKey != classes.NameKey && !slices.ContainsFunc(known, hasNameKey)
	pins := canPin && slices.ContainsFunc(uses, isFixedLookup)
	if !pins {
		rules = rules.WithScriptKeys(keys)
	}
	found = Rename(m, rules, picked, old, name, warn)

	// The script's uses stay valid as long as some entity keeps the old name.
	lookupsFail := len(known) > 0 && !slices.ContainsFunc(known, isKnownByOld)
	linksFail := wasDefined && !slices.ContainsFunc(m.Entities, hasOldName)
	if lookupsFail && pins {
		for _, e := range known {
			Set(m, e, classes.NameKey, old)
		}
		note(diag.Errorf(m.Pos(known[0].Line), "%s keeps %s as its %q, by which the script %s finds it",
			known[0], diag.Quote(old), classes.NameKey, s.files[0].Name))
		lookupsFail = false
	}
	uses = slices.DeleteFunc(uses, func(use nameUse) bool {
		return use.kind == useLink && !linksFail || use.kind != useLink && !lookupsFail
	})
	return found, s.rewrite(uses, old, name, note, warn)
}

// rewrite changes the uses of a name that can be rewritten, and warns of the other uses.
func (s *Script) rewrite(uses []nameUse, old, name string, note, warn func(error)) (err error) {
	left := slices.DeleteFunc(slices.Clone(uses), s.canRewrite)
	for _, use := range left[:min(len(left), maxWarnings)] {
		warn(diag.Errorf(use.pos(), "the script still has %s here, which is now %s; change it by hand",
			diag.Quote(old), diag.Quote(name)))
	}
	uses = slices.DeleteFunc(uses, func(use nameUse) bool { return !s.canRewrite(use) })
	if len(uses) == 0 {
		return nil
	}
	note(diag.Errorf(uses[0].pos(), "%s becomes %s in %s of the script",
		diag.Quote(old), diag.Quote(name), diag.Count(len(uses), "place", "places")))
	own := s.files[0].Source
	own.Text = s.files[0].rewritten(uses, name)
	s.IsChanged = true
	s.files[0], err = newScriptFile(own)
	return err
}
