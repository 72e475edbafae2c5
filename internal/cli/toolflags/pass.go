package toolflags

import "github.com/spf13/pflag"

// DeclarePass declares --pass.
func DeclarePass(flags *pflag.FlagSet, pass *bool) {
	flags.BoolVar(pass, "pass", false, "write the input's records ahead of the new ones, as JSON lines")
}
