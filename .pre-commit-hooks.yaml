- id: mappipe-lint
  name: lint maps
  description: Check the wiring, the brushes and the limits of Quake maps.
  language: golang
  entry: entgraph --lint
  files: (?i)\.map$
  # TrenchBroom keeps old copies of a map in this folder.
  exclude: (^|/)autosave/
  minimum_pre_commit_version: 3.0.0

- id: mappipe-solve
  name: solve maps
  description: Prove that Quake maps can be finished.
  language: golang
  entry: mapsim --solve
  files: (?i)\.map$
  exclude: (^|/)autosave/
  minimum_pre_commit_version: 3.0.0
