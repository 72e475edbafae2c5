package report_test

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/analysis/finding/report"
)

// sarifResult holds the members of a result that the tests look at.
type sarifResult struct {
	RuleID    string
	RuleIndex int
	Level     string
	Message   struct{ Text string }
	Locations []struct {
		PhysicalLocation struct {
			ArtifactLocation struct{ URI string }
			Region           *struct{ StartLine, EndLine int }
		}
	}
	PartialFingerprints map[string]string
}

// sarifResults writes findings as a log, and reads its results back.
func sarifResults(t *testing.T, findings ...*finding.Finding) []sarifResult {
	t.Helper()
	sarif := report.SARIF{Rules: []finding.Rule{finding.LoadError, stuckRule}}
	for _, f := range findings {
		sarif.Add(f)
	}
	var out bytes.Buffer
	if err := sarif.Write(&out, "entgraph", "1", true); err != nil {
		t.Fatal(err)
	}
	var log struct {
		Runs []struct{ Results []sarifResult }
	}
	if err := json.Unmarshal(out.Bytes(), &log); err != nil {
		t.Fatal(err)
	}
	if len(log.Runs) != 1 || len(log.Runs[0].Results) != len(findings) {
		t.Fatalf("the log is\n%s", out.String())
	}
	return log.Runs[0].Results
}

func TestASARIFResultHasItsRuleAndLines(t *testing.T) {
	results := sarifResults(t, doorFinding(t, "it is stuck"), loadError())
	door := results[0]
	if door.RuleID != "stuck" || door.RuleIndex != 1 || door.Level != "error" {
		t.Errorf("got %+v", door)
	}
	if region := door.Locations[0].PhysicalLocation.Region; region == nil || region.StartLine != 1 || region.EndLine != 2 {
		t.Errorf("the door is at %+v", region)
	}
	if region := results[1].Locations[0].PhysicalLocation.Region; region != nil {
		t.Errorf("a finding without a line is at %+v", region)
	}
}

func TestFingerprintsIgnoreLinesAndNumberRepeats(t *testing.T) {
	moved := doorFinding(t, "it is still stuck")
	moved.Line = 50
	other := doorFinding(t, "it is stuck")
	other.Subject = "func_door, name gate"
	results := sarifResults(t, doorFinding(t, "it is stuck"), moved, other)
	fingerprint := func(i int) string { return results[i].PartialFingerprints["subject/v1"] }
	hash, _, _ := strings.Cut(fingerprint(0), ":")
	check(t, fingerprint(0), hash+":1")
	check(t, fingerprint(1), hash+":2")
	if strings.HasPrefix(fingerprint(2), hash) {
		t.Errorf("another subject has the fingerprint %s", fingerprint(2))
	}
}

func TestTextInSARIFIsNoLinkOrPlaceholder(t *testing.T) {
	f := doorFinding(t, "[see](1) {0} \"\n")
	f.File = "my maps/a#1.map"
	result := sarifResults(t, f)[0]
	check(t, result.Message.Text, `#0 func_door: \[see\](1) {{0}} "\n`)
	check(t, result.Locations[0].PhysicalLocation.ArtifactLocation.URI, "my%20maps/a%231.map")
}
