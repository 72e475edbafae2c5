package report

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"net/url"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"mappipe/internal/analysis/finding"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// object is a JSON object. Its members are written in the order of their names.
type object = map[string]any

// SARIF gathers findings into one log of SARIF 2.1.0.
type SARIF struct {
	// Rules lists the rules that the findings may refer to.
	Rules []finding.Rule

	results []jsontext.Value // already encoded, which takes a fraction of the memory
	err     error
	seen    map[string]int // how often each fingerprint has occurred in each file
}

// sarifEscaper keeps a viewer from reading a link or a placeholder in a message.
var sarifEscaper = strings.NewReplacer("[", `\[`, "]", `\]`, "{", "{{", "}", "}}")

// Add adds a finding to the log.
func (s *SARIF) Add(f *finding.Finding) {
	location := object{"artifactLocation": object{"uri": uriOf(f.SourceFile())}}
	if f.Line > 0 {
		location["region"] = object{"startLine": f.Line, "endLine": lastLine(f)}
	}
	properties := object{"modes": f.Modes}
	if f.Node != nil {
		properties["id"] = f.ID
		properties["classname"] = f.Classname
	}
	if f.At != nil {
		properties["at"] = f.At
	}
	if s.seen == nil {
		s.seen = map[string]int{}
	}
	sum := sha256.Sum256([]byte(f.Rule + "\x00" + f.Subject))
	fingerprint := hex.EncodeToString(sum[:8])
	s.seen[f.File+fingerprint]++
	result, err := json.Marshal(object{
		"ruleId":              f.Rule,
		"ruleIndex":           slices.IndexFunc(s.Rules, func(rule finding.Rule) bool { return rule.Name == f.Rule }),
		"level":               f.Severity,
		"message":             object{"text": sarifEscaper.Replace(sentence(f))},
		"locations":           []object{{"physicalLocation": location}},
		"partialFingerprints": object{"subject/v1": fingerprint + ":" + strconv.Itoa(s.seen[f.File+fingerprint])},
		"properties":          properties,
	}, json.Deterministic(true), jsontext.AllowInvalidUTF8(true))
	s.results = append(s.results, result)
	s.err = cmp.Or(s.err, err)
}

// Write writes the log. The succeeded argument says whether every input could be read.
func (s *SARIF) Write(out io.Writer, tool, version string, succeeded bool) error {
	if s.err != nil {
		return s.err
	}
	var rules []object
	for _, rule := range s.Rules {
		rules = append(rules, object{
			"id":                   rule.Name,
			"shortDescription":     object{"text": rule.Summary + "."},
			"fullDescription":      object{"text": rule.Description()},
			"help":                 object{"text": rule.Help()},
			"defaultConfiguration": object{"level": rule.MaxSeverity, "enabled": !rule.Optional},
		})
	}
	log := object{
		"$schema": "https://json.schemastore.org/sarif-2.1.0.json",
		"version": "2.1.0",
		"runs": []object{{
			"tool":        object{"driver": object{"name": tool, "version": version, "rules": rules}},
			"invocations": []object{{"executionSuccessful": succeeded}},
			"results":     s.results,
		}},
	}
	encoder := jsontext.NewEncoder(out, jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true))
	return json.MarshalEncode(encoder, log, json.Deterministic(true))
}

// uriOf returns a file's URI. A relative path stays relative, so that the file is found in any checkout.
func uriOf(file string) string {
	uri := url.URL{Path: filepath.ToSlash(filepath.Clean(file))}
	if filepath.IsAbs(file) {
		uri.Scheme = "file"
		uri.Path = "/" + strings.TrimPrefix(uri.Path, "/")
	}
	return uri.String()
}
