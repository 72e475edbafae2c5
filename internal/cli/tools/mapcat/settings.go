package mapcat

import (
	"cmp"

	"mappipe/internal/cli"
	"mappipe/internal/edit/pipeline"
	"mappipe/internal/format/asset"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
)

// pipelineOptions returns the command line's edits, with each map's own classes and textures. The files that a map's
// settings name are opened only if an edit or a conversion asks for them.
func (j *editJob) pipelineOptions() pipeline.Options {
	options := j.Pipeline
	options.Catalog = func(m *level.Map, warn func(error)) *classes.Catalog {
		return j.optionsFor(m).Pipeline.Catalog(m, warn)
	}
	options.Textures = func(m *level.Map, warn func(error)) *asset.Library {
		return j.optionsFor(m).Pipeline.Textures(m, warn)
	}
	return options
}

// optionsFor returns a map's options. The pipeline's callbacks cannot fail, so an error is kept in settingsErr.
func (j *editJob) optionsFor(m *level.Map) *Options {
	options, err := cli.OptionsFor(j.job, m, j.Options)
	j.settingsErr = cmp.Or(j.settingsErr, err)
	return cmp.Or(options, j.Options)
}
