package page

import (
	"compress/gzip"
	"crypto/sha256"
	"encoding/base64"
	"io"
	"strings"
	"testing"
)

func TestAPageHoldsItsPackOnlyAsBase64(t *testing.T) {
	const pack = "</script><b>\xff{{policy}}"
	var bare, full strings.Builder
	page := NewTemplate(false)
	if page.Write(&bare, nil) != nil || page.Write(&full, []byte(pack)) != nil {
		t.Fatal("the page was not written")
	}
	encoded := strings.TrimSuffix(strings.TrimPrefix(full.String(), page.before), page.after)
	zip, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(encoded)))
	if err != nil {
		t.Fatal(err)
	}
	if got, err := io.ReadAll(zip); string(got) != pack || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
	for _, banned := range []string{
		"innerHTML", "insertAdjacentHTML", "eval(", "\nimport ", "\nexport ", "http://", "https://", "connect-src",
	} {
		if strings.Contains(strings.ReplaceAll(bare.String(), "http://www.w3.org/2000/svg", ""), banned) {
			t.Errorf("the page has %q", banned)
		}
	}
}

func TestThePolicyHasTheHashesOfTheScriptAndTheStyle(t *testing.T) {
	page := NewTemplate(false)
	for start, end := range map[string]string{`<script type="module">`: "</script>", "<style>": "</style>"} {
		_, rest, _ := strings.Cut(page.before+page.after, start)
		content, _, _ := strings.Cut(rest, end)
		sum := sha256.Sum256([]byte(content))
		if content == "" || !strings.Contains(page.Policy, base64.StdEncoding.EncodeToString(sum[:])) {
			t.Errorf("the policy %q does not allow the %d bytes in %s", page.Policy, len(content), start)
		}
	}
}
