package vfs

// ReadArchive lets the tests fuzz the reader of archives.
var ReadArchive = readArchive
