// Package usage describes a program to people and to shells. Its flags, with a few
// paragraphs of text, go in; the help, a man page or a completion script comes out.
//
// A flag's argument is named by the word between back quotes in its usage, as pflag
// has it. Shells complete FILE and DIR as such, and offer the words given to [Offer].
package usage

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"
)

// Page is the description of a program. In its texts an indented line keeps its layout.
type Page struct {
	Name, Version string
	Date          string // of the version, as 2006-01-02; it may be empty
	Arguments     string // for the usage line
	Summary       string // its first sentence is the man page's one-line description
	Flags         *pflag.FlagSet
	Notes         string
	Examples      string
	SeeAlso       []string // other programs
}

const helpWidth = 100

// Help returns what --help shows.
func (p Page) Help() string {
	sections := []string{
		fmt.Sprintf("Usage: %s [flags] %s", p.Name, p.Arguments),
		p.Summary,
		"Flags:\n" + p.Flags.FlagUsagesWrapped(helpWidth),
		p.Notes,
		"Examples:" + p.Examples,
	}
	var text strings.Builder
	for _, section := range sections {
		if section != "" {
			text.WriteString("\n" + strings.Trim(section, "\n") + "\n")
		}
	}
	return text.String()[1:]
}

// Kinds lists what [Page.Generate] can write.
func Kinds() []string { return []string{"man", "bash", "zsh", "fish"} }

// Generate returns the man page or the completions for a shell, or "" if the kind is not among [Kinds].
func (p Page) Generate(kind string) string {
	switch kind {
	case "man":
		return p.man()
	case "bash":
		return p.bash()
	case "zsh":
		return p.zsh()
	case "fish":
		return p.fish()
	}
	return ""
}

const choicesKey = "choices"

// SetChoices tells shells the words that a declared flag takes. No word may need quoting.
func SetChoices(flags *pflag.FlagSet, name string, words ...string) {
	flags.Lookup(name).Annotations = map[string][]string{choicesKey: words}
}

// The names of the arguments that shells complete as paths.
const (
	fileArgument = "FILE"
	dirArgument  = "DIR"
)

// option is a flag, in the terms of a manual.
type option struct {
	long, short string // without their dashes
	argument    string // "" for a switch
	text        string
	choices     []string
}

// names returns the ways in which the option can be typed.
func (o option) names() []string {
	if o.short == "" {
		return []string{"--" + o.long}
	}
	return []string{"-" + o.short, "--" + o.long}
}

func (p Page) options() (options []option) {
	p.Flags.VisitAll(func(flag *pflag.Flag) {
		if flag.Hidden {
			return
		}
		o := option{long: flag.Name, short: flag.Shorthand, choices: flag.Annotations[choicesKey]}
		o.argument, o.text = pflag.UnquoteUsage(flag)
		if flag.NoOptDefVal != "" {
			o.argument = ""
		}
		if !slices.Contains([]string{"", "0", "false", "[]"}, flag.DefValue) {
			o.text += " (default " + flag.DefValue + ")"
		}
		options = append(options, o)
	})
	return options
}
