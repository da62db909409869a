package lsp

import (
	"net/url"
	"path/filepath"
	"strings"
)

// A document is one version of a file that is open in the editor. It never changes.
type document struct {
	uri     string
	path    string // absolute and free of links
	version int
	text    []byte
}

// documents are those that are open, by URI. A copy of the map is a snapshot.
type documents map[string]*document

// unsaved returns the text of each document, by its path.
func (d documents) unsaved() map[string][]byte {
	texts := make(map[string][]byte, len(d))
	for _, doc := range d {
		texts[doc.path] = doc.text
	}
	return texts
}

// at returns the document of a path, or nil.
func (d documents) at(path string) *document {
	for _, doc := range d {
		if doc.path == path {
			return doc
		}
	}
	return nil
}

// pathOf returns the file that a URI names. A buffer that has never been saved has none.
func pathOf(uri string) (path string, ok bool) {
	parsed, err := url.Parse(uri)
	if err != nil || parsed.Scheme != "file" {
		return "", false
	}
	path = parsed.Path
	if parsed.Host != "" && parsed.Host != "localhost" {
		path = "//" + parsed.Host + path
	}
	// On Windows the path of file:///C:/a starts with a slash too.
	if filepath.VolumeName(strings.TrimPrefix(path, "/")) != "" {
		path = strings.TrimPrefix(path, "/")
	}
	path = filepath.Clean(filepath.FromSlash(path))
	return withoutLinks(path), filepath.IsAbs(path)
}

// withoutLinks resolves as much of a path as exists. The editor shows the text
// that a link leads to, so that is the file to check.
func withoutLinks(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	folder := filepath.Dir(path)
	if folder == path {
		return path
	}
	return filepath.Join(withoutLinks(folder), filepath.Base(path))
}

// uriOf returns the URI of a file. That of an open one is spelled as the client spells it.
func (d documents) uriOf(path string) string {
	if doc := d.at(path); doc != nil {
		return doc.uri
	}
	path = filepath.ToSlash(path)
	if !strings.HasPrefix(path, "/") {
		path = "/" + path
	}
	return (&url.URL{Scheme: "file", Path: path}).String()
}
