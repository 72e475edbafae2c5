package lint_test

import (
	"testing"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/analysis/lint"
)

func TestEachRuleSaysWhyItMattersAndHowToMendIt(t *testing.T) {
	others := []finding.Rule{finding.Unsolvable, finding.Unsolved, finding.SoftLock, finding.Unsearched, finding.LoadError}
	for _, rule := range append(lint.Rules(), others...) {
		if rule.Effect == "" || rule.Remedy == "" {
			t.Errorf("%s lacks its Effect or its Remedy", rule.Name)
		}
	}
}
