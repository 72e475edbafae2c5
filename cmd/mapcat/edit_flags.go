package main

import (
	"errors"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/spf13/pflag"

	"mappipe/internal/base/decimal"
	"mappipe/internal/base/geom"
	"mappipe/internal/cli"
	"mappipe/internal/cli/usage"
	"mappipe/internal/edit/pipeline"
)

// The limits of a move, beyond which a map's numbers would lose their meaning.
const (
	maxShift = 1e9
	maxScale = 1e6
)

// declareEdits declares the flags that change a map. Each adds to the edits as it is parsed, which keeps their order.
func declareEdits(flags *pflag.FlagSet, edits *pipeline.Edits) {
	flags.Func("where", "edit only the entities that match `PRED`, as in mapgrep", func(predicate string) error {
		edits.Where(predicate)
		return nil
	})
	assignmentFlag(flags, "set", "give a key a value, as `KEY=VALUE`", true, func(key, value string) error {
		edits.Set(key, value)
		return nil
	})
	flags.Func("unset", "remove `KEY`", func(key string) error {
		edits.Unset(key)
		return nil
	})
	assignmentFlag(flags, "rename-key", "give a key another name, as `OLD=NEW`", false, func(oldKey, newKey string) error {
		edits.RenameKey(oldKey, newKey)
		return nil
	})
	maskFlag(flags, "set-flag", "set the spawnflags of the value `N`, such as 256", edits.SetFlags)
	maskFlag(flags, "clear-flag", "clear the spawnflags of the value `N`", edits.ClearFlags)
	switchFlag(flags, "delete", "remove the entities", edits.Delete)
	assignmentFlag(flags, "rename", "change a name, every link to it and its uses in the script, as `OLD=NEW`", false,
		func(oldName, newName string) error {
			edits.Rename(oldName, newName)
			return nil
		})
	assignmentFlag(flags, "retexture", "replace the textures that match, as `GLOB=NEW`; in tek_*=base_* the star is kept",
		false, edits.Retexture)
	moveFlag(flags, edits, "translate", "move by `\"X Y Z\"`", parseTranslation)
	moveFlag(flags, edits, "rotate", "turn anticlockwise about the z axis by `DEGREES`", parseRotation)
	moveFlag(flags, edits, "scale", "scale about 0 0 0 by the factor `N`", parseScale)
	moveFlag(flags, edits, "mirror", "negate the coordinate `AXIS`: x or y", parseMirror)
	usage.SetChoices(flags, "mirror", "x", "y")
	switchFlag(flags, "repair", "turn faces that are wound inward, and remove spare ones", edits.Repair)
	switchFlag(flags, "expand", "replace each misc_external_map and func_instance with its map", edits.Expand)
	switchFlag(flags, "flatten", "fold groups and layers into the world; drop those not for export", edits.Flatten)
}

// assignmentFlag declares a flag that takes LEFT=RIGHT. If mayBeEmpty, the right side may be empty.
func assignmentFlag(flags *pflag.FlagSet, name, help string, mayBeEmpty bool, use func(left, right string) error) {
	flags.Func(name, help, func(text string) error {
		left, right, found := strings.Cut(text, "=")
		if !found || left == "" || right == "" && !mayBeEmpty {
			// The help names the form between back quotes.
			return errors.New("expected " + strings.Split(help, "`")[1])
		}
		if !utf8.ValidString(text) {
			return errors.New("expected UTF-8 text")
		}
		return use(left, right)
	})
}

// maskFlag declares a flag that takes a mask of spawnflags.
func maskFlag(flags *pflag.FlagSet, name, help string, use func(mask uint32)) {
	flags.Func(name, help, func(text string) error {
		mask, err := cli.ParseNumber(text, 1, math.MaxUint32)
		if err != nil || mask != math.Trunc(mask) {
			return errors.New("expected the value of a flag, such as 1, 2, 4 or 256, or a sum of some")
		}
		use(uint32(mask))
		return nil
	})
}

// switchFlag declares a flag that takes no value, and calls use each time that it is given.
func switchFlag(flags *pflag.FlagSet, name, help string, use func()) {
	flags.BoolFunc(name, help, func(text string) error {
		if text != "true" {
			return errors.New("it takes no value")
		}
		use()
		return nil
	})
}

// moveFlag declares a flag that adds a move to the edits.
func moveFlag(flags *pflag.FlagSet, edits *pipeline.Edits, name, help string, parse func(string) (geom.Affine, error)) {
	flags.Func(name, help, func(text string) error {
		move, err := parse(text)
		if err == nil {
			edits.Move(move)
		}
		return err
	})
}

func parseTranslation(text string) (geom.Affine, error) {
	by, err := cli.ParsePoint(text)
	if err == nil && !(by.Len() <= maxShift) {
		err = errors.New("expected a distance of at most " + decimal.String(maxShift))
	}
	return geom.Translation(by), err
}

func parseRotation(text string) (geom.Affine, error) {
	degrees, err := cli.ParseNumber(text, -maxShift, maxShift)
	return geom.Rotation(0, degrees, 0), err
}

func parseScale(text string) (geom.Affine, error) {
	factor, err := cli.ParseNumber(text, 1/maxScale, maxScale)
	return geom.Scaling(geom.Vec{factor, factor, factor}), err
}

func parseMirror(text string) (geom.Affine, error) {
	axis := slices.Index([]string{"x", "y"}, strings.ToLower(text))
	if axis < 0 {
		return geom.Affine{}, errors.New("expected x or y")
	}
	factors := geom.Vec{1, 1, 1}
	factors[axis] = -1
	return geom.Scaling(factors), nil
}
