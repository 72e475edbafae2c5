package vfs

// These let the tests fuzz the readers of archives.
var (
	ReadArchive  = readArchive
	CheckArchive = checkArchive
)
