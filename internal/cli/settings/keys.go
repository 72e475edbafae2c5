package settings

import (
	"maps"
	"slices"

	"mappipe/internal/base/diag"
)

// shape is the kind of value that a key takes. Its text completes "KEY takes …".
type shape string

const (
	boolean    shape = "true or false"
	number     shape = "a number"
	oneText    shape = "one string"
	textList   shape = "a string, or a list of strings"
	numberList shape = "a number, or a list of numbers"
	pairs      shape = `a table of names and values, or strings of the form "NAME=VALUE"`
)

func (s shape) isList() bool { return s == textList || s == numberList || s == pairs }

// key describes a setting. It has the name of its flag.
type key struct {
	shape shape
	// accumulates tells that a later use adds to an earlier one. Any other key's later use replaces the earlier one.
	accumulates bool
	// path, if set, tells that the values are paths, and what they may lead to.
	path *pathRule
	// tool, if set, is the only tool whose flag the key stands for.
	tool string
	// yieldsTo lists the flags that cannot be used with the key, and so turn it off if they are typed.
	yieldsTo []string
}

// The keys that code refers to.
const (
	baselineKey = "baseline"
	builtinKey  = "builtin"
	cvarKey     = "cvar"
	defsKey     = "defs"
	gameKey     = "game"
	// mapsKey holds the tables for some maps.
	mapsKey = "maps"
)

var keys = map[string]key{
	gameKey:      {shape: textList, path: &pathRule{isFolder: true}},
	builtinKey:   {shape: boolean, yieldsTo: []string{gameKey, cvarKey, "trace", "profile"}},
	cvarKey:      {shape: pairs, accumulates: true},
	"engine":     {shape: oneText},
	"deathmatch": {shape: boolean},
	"gravity":    {shape: number},
	"runes":      {shape: numberList},
	"seed":       {shape: number},
	"timeout":    {shape: number},

	defsKey:      {shape: textList, path: &definitionsRule},
	"link-key":   {shape: pairs, accumulates: true},
	"script":     {shape: textList, path: &pathRule{extensions: []string{".script"}, isConfined: true}},
	"include":    {shape: textList, path: &pathRule{isFolder: true, isConfined: true}},
	"no-sibling": {shape: boolean},

	"enable":    {shape: textList, accumulates: true},
	"disable":   {shape: textList, accumulates: true},
	baselineKey: {shape: oneText, path: &pathRule{extensions: []string{".jsonl"}, isConfined: true}},
	// The --strict of brushmesh is about broken brushes.
	"strict": {shape: boolean, tool: "entgraph"},

	"wad":      {shape: textList, path: &pathRule{}},
	"textures": {shape: textList, path: &pathRule{isFolder: true}},
	"palette":  {shape: oneText, path: &pathRule{extensions: []string{".lmp", ".pcx", ".pal"}}},

	"units":       {shape: number},
	"up":          {shape: oneText},
	"light-scale": {shape: number},
	"skip":        {shape: textList},
	"smooth":      {shape: number},
	"subdivide":   {shape: number},
	"gamma":       {shape: number},
}

// Keys returns the names of the settings, sorted.
func Keys() []string { return slices.Sorted(maps.Keys(keys)) }

// refusals lists flags that are no settings, by the reason.
var refusals = map[string][]string{
	"says what is written, or where": {
		"output", "out-dir", "to", "jsonl", "pass", "split", "write-baseline", "pointfile", "dialect", "format",
	},
	"edits maps": {
		"in-place", "where", "set", "unset", "set-flag", "clear-flag", "delete", "rename", "rename-key", "retexture",
		"translate", "rotate", "scale", "mirror", "repair", "expand", "flatten", "keep-apart", "lossy",
	},
	"runs commands":   {"execute", "play"},
	"starts a server": {"serve", "listen"},
	"chooses what one run does": {
		"lint", "rules", "episode", "solve", "reach", "goal", "report", "skill", "god", "notarget", "no-patrol",
		"peaceful", "stuck", "keep-going", "trace", "profile", "check", "disasm", "diff", "stats", "mode", "size",
		"merge", "as", "git-setup", "install", "git-diff", "git-text", "no-config",
	},
}

// unknownKey returns the error for a key that is no setting. The choices are what it may have been meant for.
func (f *File) unknownKey(name word, choices []string) error {
	for reason, flags := range refusals {
		if slices.Contains(flags, name.text) {
			return f.errorAt(name.offset, "--%s %s, so it belongs on the command line", name.text, reason)
		}
	}
	guess := diag.DidYouMean(diag.Nearest(name.text, choices, max(len(name.text)/3, 2)))
	err := f.errorAt(name.offset, "there is no setting %s%s", diag.Quote(name.text), guess)
	if guess == "" {
		err.Notes = []string{"the settings are " + diag.List(Keys())}
	}
	return err
}
