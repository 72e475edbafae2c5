package cli

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"mappipe/internal/classes"
	"mappipe/internal/defs"
)

// Rules is what the user says of a mod's classes and keys.
type Rules struct {
	files    []string
	linkKeys map[string]classes.LinkKind
}

// Declare declares --defs and --link-key.
func (r *Rules) Declare(flags *pflag.FlagSet) {
	r.linkKeys = map[string]classes.LinkKind{}
	flags.StringArrayVar(&r.files, "defs", nil, "add the classes of a mod or game from an FGD or DEF `FILE`")
	flags.Func("link-key", "take a key for a link, as `KEY=KIND`: fire, kill, path, teleport, aim, name or none", r.addLinkKey)
}

func (r *Rules) addLinkKey(text string) error {
	key, kind, _ := strings.Cut(text, "=")
	kinds := []classes.LinkKind{classes.Fire, classes.Kill, classes.Path, classes.Teleport, classes.Aim, classes.AName, classes.NotLink}
	if key == "" || !slices.Contains(kinds, classes.LinkKind(kind)) {
		return errors.New("expected KEY=KIND, where KIND is fire, kill, path, teleport, aim, name or none")
	}
	r.linkKeys[key] = classes.LinkKind(kind)
	return nil
}

// Catalog reads the definitions, and adds them to what is built in.
func (r *Rules) Catalog() (*classes.Catalog, error) {
	defined, err := defs.Load(r.files, func(path string) (string, error) {
		_, text, err := ReadText(path)
		return text, err
	})
	return classes.NewCatalog(defined, r.linkKeys), err
}
