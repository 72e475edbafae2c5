package fgd

import "strings"

// typeByName returns a key's type, given the type that its file states. Files often call a link a string and a
// direction a number, so for the usual keys the name decides.
func typeByName(name, stated string) string {
	isText := stated == "string"
	switch {
	case name == "angle" && (isText || stated == "integer" || stated == "float"):
		return "yaw"
	case name == "angles" && (isText || stated == "vector"):
		return "angle"
	case isText && strings.TrimRight(name, "0123456789") == "target":
		return "target_destination"
	case isText && name == "targetname":
		return "target_source"
	}
	return stated
}
