package usage

import (
	"fmt"
	"strings"
)

// bashScript is the template of the completions for bash.
// Bash breaks --to=map into three words, and before version 4 it has no compopt.
const bashScript = `# bash completion for %[1]s
_%[1]s() {
	local word=${COMP_WORDS[COMP_CWORD]} flag=${COMP_WORDS[COMP_CWORD-1]} words=
	if [[ $word == = ]]; then
		word=
	elif [[ $flag == = ]]; then
		flag=${COMP_WORDS[COMP_CWORD-2]}
	fi
	case $flag in
%[2]s	*)
		[[ $word == -* ]] || return 0
		words='%[3]s'
		;;
	esac
	compopt +o default 2>/dev/null
	COMPREPLY=($(compgen -W "$words" -- "$word"))
}
complete -o default -F _%[1]s %[1]s
`

func (p Page) bash() string {
	var cases strings.Builder
	var names []string
	for _, o := range p.options() {
		names = append(names, o.names()...)
		action := "words='" + strings.Join(o.choices, " ") + "'"
		switch o.argument {
		case "":
			continue
		case fileArgument:
			action = "return 0"
		case dirArgument:
			action = "compopt -o dirnames 2>/dev/null"
		}
		fmt.Fprintf(&cases, "\t%s) %s ;;\n", strings.Join(o.names(), " | "), action)
	}
	return fmt.Sprintf(bashScript, p.Name, cases.String(), strings.Join(names, " "))
}

// zshEscaper escapes text for a specification of _arguments, between single quotes.
var zshEscaper = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, ":", `\:`, "'", `'\''`)

func (p Page) zsh() string {
	var out strings.Builder
	fmt.Fprintf(&out, "#compdef %s\n_arguments -s -S \\\n", p.Name)
	for _, o := range p.options() {
		action := " "
		switch {
		case o.choices != nil:
			action = "(" + strings.Join(o.choices, " ") + ")"
		case o.argument == fileArgument:
			action = "_files"
		case o.argument == dirArgument:
			action = "_path_files -/"
		}
		for _, name := range o.names() {
			separator := "+"
			argument := ":" + zshEscaper.Replace(o.argument) + ":" + action
			if o.argument == "" {
				separator = ""
				argument = ""
			} else if strings.HasPrefix(name, "--") {
				separator = "="
			}
			fmt.Fprintf(&out, "\t'*%s%s[%s]%s' \\\n", name, separator, zshEscaper.Replace(o.text), argument)
		}
	}
	return out.String() + "\t'*:file:_files'\n"
}

// fishEscaper escapes text for single quotes.
var fishEscaper = strings.NewReplacer(`\`, `\\`, "'", `\'`)

func (p Page) fish() string {
	var out strings.Builder
	fmt.Fprintf(&out, "# fish completion for %s\n", p.Name)
	for _, o := range p.options() {
		fmt.Fprintf(&out, "complete -c %s -l %s", p.Name, o.long)
		if o.short != "" {
			out.WriteString(" -s " + o.short)
		}
		switch {
		case o.choices != nil:
			out.WriteString(" -x -a '" + strings.Join(o.choices, " ") + "'")
		case o.argument == fileArgument:
			out.WriteString(" -r -F")
		case o.argument == dirArgument:
			out.WriteString(" -x -a '(__fish_complete_directories)'")
		case o.argument != "":
			out.WriteString(" -x")
		}
		fmt.Fprintf(&out, " -d '%s'\n", fishEscaper.Replace(o.text))
	}
	return out.String()
}
