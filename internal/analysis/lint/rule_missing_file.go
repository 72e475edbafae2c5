package lint

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/base/diag"
	"mappipe/internal/format/asset"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
)

var missingFile = rule{
	Rule: finding.Rule{
		Name:            "missing-file",
		Summary:         "A key asks for a sound, model, sky or music track that the release lacks",
		NeedsWholeLevel: true,
		MaxSeverity:     record.Error,
		Effect:          "A missing model stops the level from loading, and a sound, sky or track is left out",
		Remedy:          "Add the file to the release, or spell the path as the file is, in the same letter case",
	},
	check: func(p *pass) {
		if p.release() == nil {
			return
		}
		for mode, loaded := range p.eachModLevel() {
			for _, file := range loaded.log.Files {
				// The mod answers for the files that its code names, and the compiler makes the brush models.
				if !p.Classes.Code.HasText(file.Name) && !strings.HasPrefix(file.Name, "*") && file.Name != "" {
					checkPrecachedFile(p, p.nodeOf(file.Source), mode, file.Key, file.Name, file.IsModel)
				}
			}
		}
		for _, node := range p.Nodes {
			if !p.logsFiles() {
				checkLikelyFiles(p, node)
			}
			checkMusic(p, node)
		}
		checkSky(p)
	},
}

// logsFiles reports whether a mod's code tells which files the level asks for. It cannot load one with no clipnodes.
func (p *pass) logsFiles() bool { return p.hasCode() && p.Map.RequireHulls() == nil }

// findRelease returns the files that a player of the level will have, or nil if they are not known.
func (p *pass) findRelease() *asset.Release {
	if p.options.Files == nil || !p.Classes.Profile.HasQuakeClasses || p.Classes.IsCodeAbsent {
		return nil
	}
	return p.options.Files.Release()
}

const notOnPath = "is not on the search path"

// whyMissing says what is wrong with a file that the engine looks for under any of some names, or returns "". The
// text completes a sentence that begins with the file.
func (p *pass) whyMissing(names ...string) string {
	other := ""
	for _, name := range names {
		spelling := p.release().Spelling(name)
		if spelling == path.Clean(name) {
			return ""
		}
		other = cmp.Or(other, spelling)
	}
	if other != "" {
		return "is spelt " + diag.Quote(other) + " on the search path, which only Windows takes for the same"
	}
	return notOnPath
}

// suggestFile suggests a file of the same folder.
func (p *pass) suggestFile(name string) string {
	base := path.Base(name)
	return p.suggest(strings.TrimSuffix(base, path.Ext(base)), func() (stems []string) {
		for _, sibling := range p.release().Siblings(name) {
			if stem, isOfKind := strings.CutSuffix(path.Base(sibling), path.Ext(base)); isOfKind {
				stems = append(stems, stem)
			}
		}
		return stems
	})
}

// checkPrecachedFile checks a model, without which the game quits, or a sound.
func checkPrecachedFile(p *pass, node *wiring.Node, modes classes.Modes, key, name string, isModel bool) {
	// Without the code it is not known that the game reads the key.
	isSure := p.logsFiles() || node.Original
	effect := ", so the level does not load"
	if !isModel {
		name = "sound/" + name
		effect = ", so it is silent"
	}
	if !isSure {
		effect = ""
	}
	why, isKnown := p.fileFaults[name]
	if !isKnown {
		why = p.whyUnusable(name, effect)
		p.fileFaults[name] = why
	}
	if why != "" {
		message := fmt.Sprintf("its %s asks for %s, which %s", key, diag.Quote(name), why)
		p.report(node, modes, fault{key: key, subject: "file " + name, fatal: isModel && isSure, message: message})
	}
}

// whyUnusable is [pass.whyMissing] for a precached file. If the file is not there at all, the effect of that and a
// suggestion follow. A brush model may be yet to be compiled from one of the project's maps.
func (p *pass) whyUnusable(name, effect string) string {
	if why := p.whyMissing(name); why != notOnPath {
		return why
	}
	if stem, isCompiled := strings.CutSuffix(name, ".bsp"); isCompiled && p.release().HasSource(path.Base(stem)) {
		return ""
	}
	return notOnPath + effect + p.suggestFile(name)
}

// checkLikelyFiles checks the values that look like files, on the entities that may read them.
func checkLikelyFiles(p *pass, node *wiring.Node) {
	if node.Role == classes.Compiled || node.Original && node.Role != classes.Effect {
		return
	}
	for _, prop := range level.Props(node.Pairs) {
		switch extension := strings.ToLower(path.Ext(prop.Value)); {
		case strings.HasPrefix(prop.Key, "_"):
		case extension == ".wav":
			checkPrecachedFile(p, node, node.Modes, prop.Key, prop.Value, false)
		case extension == ".mdl", extension == ".spr", extension == ".bsp":
			checkPrecachedFile(p, node, node.Modes, prop.Key, prop.Value, true)
		}
	}
}

// withEach returns a stem with each of some extensions.
func withEach(stem, extensions string) (names []string) {
	for extension := range strings.FieldsSeq(extensions) {
		names = append(names, stem+"."+extension)
	}
	return names
}

// checkMusic checks the tracks that a node picks: the world by its "sounds", and a mod's class as its code says.
func checkMusic(p *pass, node *wiring.Node) {
	// Track 1 of the CD holds the data, so mappers use it for silence as they do 0.
	const firstTrack, lastTrack = 2, 255
	for _, prop := range level.Props(node.Pairs) {
		isTrack := node.IsWorld() && prop.Key == "sounds" ||
			p.hasCode() && p.class(node) != nil && p.Classes.Code.KeyUse(node.Class(), prop.Key).IsTrack
		if !isTrack || node.Number(prop.Key) < firstTrack || node.Number(prop.Key) > lastTrack {
			continue
		}
		stem := fmt.Sprintf("music/track%02d", int(node.Number(prop.Key)))
		if why := p.whyMissing(withEach(stem, "ogg mp3 flac wav opus it s3m xm mod umx")...); why != "" {
			message := fmt.Sprintf("its %s asks for the music %s, which %s", prop.Key, diag.Quote(stem+".*"), why)
			p.report(node, node.Modes, fault{key: prop.Key, subject: "file " + stem, message: message})
		}
	}
}

// checkSky checks the six images of the world's sky box.
func checkSky(p *pass) {
	for _, key := range []string{"sky", "_sky", "skyname", "_skyname", "qlsky"} {
		sky := p.world.Value(key)
		if sky == "" {
			continue
		}
		for side := range strings.FieldsSeq("rt lf ft bk up dn") {
			stem := "gfx/env/" + sky + side
			if why := p.whyMissing(withEach(stem, "tga png jpg pcx")...); why != "" {
				message := fmt.Sprintf("its %s %s asks for %s, which %s", key, diag.Quote(sky), diag.Quote(stem+".*"), why)
				if p.whyMissing(withEach("gfx/env/"+sky+"_"+side, "tga png jpg pcx")...) == "" {
					message += diag.DidYouMean(sky + "_")
				}
				p.report(p.world, classes.AllModes, fault{key: key, subject: "sky " + sky, message: message})
				break
			}
		}
	}
}
