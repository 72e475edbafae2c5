package e2e

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"mappipe/internal/cli"
	"mappipe/internal/testutil/fixture"
)

// unpackRelease builds the release archive for this machine, and returns a workspace in the unpacked folder.
func unpackRelease(t *testing.T) workspace {
	if runtime.GOOS != "linux" || testing.Short() {
		t.Skip("this takes a release build for Linux")
	}
	dependOnSource(t)
	dist := filepath.Join(t.TempDir(), "a place, far away")
	name := fmt.Sprintf("mappipe-%s-linux-%s", cli.Version, runtime.GOARCH)
	w := workspace{t, "", t.TempDir()}
	w.run(filepath.Join(fixture.Root(t), "scripts", "release"), "--out-dir", dist, "linux/"+runtime.GOARCH)
	archive := filepath.Join(dist, name+".tar.gz")
	want := fmt.Sprintf("%x  %s.tar.gz\n", sha256.Sum256([]byte(fixture.Read(t, archive))), name)
	if got := fixture.Read(t, filepath.Join(dist, "mappipe-"+cli.Version+"-SHA256SUMS")); got != want {
		t.Errorf("the checksums are %q, want %q", got, want)
	}
	w.run("tar", "-xzf", archive, "-C", dist)
	return workspace{t, filepath.Join(dist, name, "bin"), filepath.Join(dist, name)}
}

func TestRelease(t *testing.T) {
	runInParallel(t)
	release := unpackRelease(t)
	t.Run("readme", func(t *testing.T) {
		release.forSubtest(t).runReadme(fixture.Read(t, filepath.Join(release.dir, "README.md")))
	})
	t.Run("links", func(t *testing.T) { checkLinks(t, release.dir) })
	t.Run("notices", func(t *testing.T) {
		text := fixture.Read(t, filepath.Join(release.dir, "NOTICES"))
		if !strings.Contains(text, "github.com/spf13/pflag: LICENSE") || !strings.Contains(text, "Bigelow & Holmes") {
			t.Errorf("a licence is missing from\n%.2000s", text)
		}
	})
	t.Run("man", func(t *testing.T) { checkManPages(release.forSubtest(t)) })
	for shell, script := range completionScripts {
		t.Run(shell, func(t *testing.T) { checkCompletions(release.forSubtest(t), shell, script) })
	}
}

// checkManPages checks that each man page has all the words of its tool's help, and that mandoc finds no fault.
func checkManPages(w workspace) {
	w.require("mandoc")
	overstrike := regexp.MustCompile(".\b")
	for _, tool := range cli.Tools() {
		page := filepath.Join("share", "man", "man1", tool+".1")
		if faults, _ := w.run("mandoc", "-T", "lint", "-W", "warning", page); faults != "" {
			w.Error(faults)
		}
		shown, _ := w.run("mandoc", "-T", "ascii", "-O", "width=200", page)
		words := strings.Fields(overstrike.ReplaceAllString(shown, ""))
		help, _ := w.run(filepath.Join(w.bin, tool), "--help")
		for word := range strings.FieldsSeq(help) {
			if !slices.Contains(words, word) && !slices.Contains([]string{"Usage:", "Flags:", "Examples:"}, word) {
				w.Errorf("the man page of %s lacks %q", tool, word)
			}
		}
	}
}

// completionScripts are scripts that print what their shell offers for the command line in LINE.
var completionScripts = map[string]string{
	"bash": `for file in share/bash-completion/completions/*; do . "$file"; done
		read -ra COMP_WORDS <<<"${LINE/=/ = }"; [[ $LINE == *' ' ]] && COMP_WORDS+=('')
		COMP_CWORD=$((${#COMP_WORDS[@]} - 1)) falls=-f
		compopt() { case $* in '+o default') [[ $falls == -d ]] || falls= ;; '-o dirnames') falls=-d ;; esac; }
		"_${COMP_WORDS[0]}"
		if [[ ${#COMPREPLY[@]} == 0 && $falls ]]; then compgen $falls -- "${COMP_WORDS[-1]}"
		else echo "${COMPREPLY[@]}"; fi`,
	"fish": `set fish_complete_path share/fish/vendor_completions.d; complete -C $LINE | cut -f 1 | sed 's/.*=//'`,
	// Zsh completes only on a terminal.
	"zsh": `zmodload zsh/zpty; zpty shell zsh -fi
		zpty -w shell 'PS1=; fpath=(share/zsh/site-functions $fpath); autoload compinit; compinit -uD
			compadd() { local -a found
				if [[ " $* " != *" -"[OAD]" "* ]] { builtin compadd -O found "$@"; print -l "" OFFER\ ${^found} }
				builtin compadd "$@" }
			finish() { _main_complete; print THE\ END }
			zle -C finish complete-word finish; bindkey "^I" finish; print ALL\ SET'
		zpty -r shell text '*ALL SET*'; zpty -wn shell "$LINE"$'\t'; zpty -r shell text '*THE END*'
		print -r -- $text | tr -d '\r' | sed -n 's/^OFFER //p'`,
}

func checkCompletions(w workspace, shell, script string) {
	w.require(shell)
	home := w.TempDir()
	for line, want := range map[string]string{
		"mapcat --rot":         "--rotate",
		"mapsim --no-":         "--no-config --no-patrol --no-sibling",
		"mapgrep --to ":        "ent jsonl map text vmf",
		"brushmesh --to=gl":    "glb gltf",
		"mapview --skill ":     "0 1 2 3",
		"entgraph -o LIC":      "LICENSE",
		"entgraph --lint NOT":  "NOTICES",
		"mapview --out-dir do": "docs",
		"mapview --out-dir NO": "",
		"mapview --yaw NO":     "",
	} {
		output, _ := w.run("env", "HOME="+home, "LINE="+line, shell, "-c", script)
		offered := slices.Compact(slices.Sorted(strings.FieldsSeq(strings.ReplaceAll(output, "/", ""))))
		if got := strings.Join(offered, " "); got != want {
			w.Errorf("for %q it offers %q, want %q", line, got, want)
		}
	}
}
