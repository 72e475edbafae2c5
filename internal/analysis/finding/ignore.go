package finding

import (
	"slices"
	"strings"

	"mappipe/internal/level"
)

// IgnoreKey is the entity key that lists the rules which must not report on that entity.
const IgnoreKey = "_lint_ignore"

// AllRules stands for every rule in the value of [IgnoreKey].
const AllRules = "all"

// IgnoredRules lists the names in an entity's IgnoreKey.
func IgnoredRules(e *level.Entity) []string {
	return strings.FieldsFunc(e.Value(IgnoreKey), func(r rune) bool { return r == ' ' || r == ',' || r == ';' })
}

// IsIgnored reports whether an entity silences a rule.
func IsIgnored(e *level.Entity, rule Rule) bool {
	return slices.ContainsFunc(IgnoredRules(e), func(name string) bool { return name == rule.Name || name == AllRules })
}
