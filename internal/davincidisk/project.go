// Package davincidisk finds a Da Vinci project on disk, reads what the gate must
// know of it, and appends gate records to it.
package davincidisk

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/davincicheck"
	"github.com/driftvet/driftvet/internal/davincipath"
	"github.com/driftvet/driftvet/internal/pen"
	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/internal/textfile"
	"github.com/driftvet/driftvet/rules/davinci/gate"
)

// A Project is a folder that holds .da-vinci.
type Project struct {
	Dir     string   // absolute
	Changes []string // the ids of its changes, sorted
}

// Open returns the project in a folder, or the one whose .da-vinci that folder is
// in. Given "", it returns the nearest project around the current folder, looking
// no higher than the top of a repository.
func Open(folder string) (*Project, error) {
	dir, err := findProject(folder)
	if err != nil {
		return nil, err
	}
	project := &Project{Dir: dir}
	entries, err := os.ReadDir(project.path(davincipath.Changes))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for _, entry := range entries {
		if entry.IsDir() {
			project.Changes = append(project.Changes, entry.Name())
		}
	}
	return project, nil
}

// findProject returns the absolute folder of the project that [Open] describes.
func findProject(folder string) (string, error) {
	start, err := filepath.Abs(folder)
	if err != nil {
		return "", err
	}
	if _, err := os.Stat(start); err != nil {
		return "", err
	}
	marker := filepath.Clean(davincipath.Folder)
	dir := start
	for !isFolder(filepath.Join(dir, marker)) {
		insideMarker := slices.Contains(strings.Split(dir, string(filepath.Separator)), marker)
		mayGoUp := insideMarker || (folder == "" && !isRepositoryTop(dir))
		parent := filepath.Dir(dir)
		if !mayGoUp || parent == dir {
			return "", fmt.Errorf("there is no %s folder in %s; name the folder that holds it", marker, start)
		}
		dir = parent
	}
	return dir, nil
}

func isRepositoryTop(dir string) bool {
	_, err := os.Lstat(filepath.Join(dir, ".git"))
	return err == nil
}

// isFolder does not follow a link, as no rule would see what is behind it.
func isFolder(name string) bool {
	info, err := os.Lstat(name)
	return err == nil && info.IsDir()
}

func (p *Project) path(name string) string { return filepath.Join(p.Dir, filepath.FromSlash(name)) }

// Change returns the change with that id or, given "", the only one there is.
func (p *Project) Change(id string) (string, error) {
	id = strings.TrimRight(id, `/\`)
	choices := "the changes are: " + strings.Join(p.Changes, ", ")
	switch {
	case len(p.Changes) == 0:
		return "", fmt.Errorf("the project has no change; make a folder for it in %s",
			p.path(davincipath.Changes))
	case id == "" && len(p.Changes) == 1:
		return p.Changes[0], nil
	case id == "":
		return "", fmt.Errorf("say which change with --change; %s", choices)
	case !slices.Contains(p.Changes, id):
		return "", fmt.Errorf("unknown change %s; %s", quote.Text(id), choices)
	}
	return id, nil
}

// Facts reads the registry, and returns what the gate compares a snapshot with.
func (p *Project) Facts() (gate.Project, error) {
	raw, err := readDocument(p.path(davincipath.Registry))
	if err != nil {
		return gate.Project{}, err
	}
	facts := davincicheck.ReadRegistry(textfile.Decode(raw), func(name string) bool {
		info, err := os.Stat(p.path(name))
		return err == nil && info.Mode().IsRegular()
	})
	designs := map[string]*pen.Design{}
	facts.Digest = func(name, id string) (digest string, known bool) {
		design, ok := designs[name]
		if !ok {
			design = readDesign(p.path(name))
			designs[name] = design
		}
		if design == nil {
			return "", true
		}
		return design.Digest(id), !design.Pointer
	}
	return facts, nil
}

// readDesign returns nil for a file that cannot be read as a design, which
// therefore holds no screen. The audit says what is wrong with it.
func readDesign(name string) *pen.Design {
	raw, err := readPlainFile(name, textfile.LimitToParse(name))
	if err != nil {
		return nil
	}
	design, _ := pen.Parse(textfile.Decode(raw))
	return design
}

// readDocument returns the bytes of a Markdown file; none if it is missing.
func readDocument(name string) ([]byte, error) {
	raw, err := readPlainFile(name, textfile.MarkdownLimit)
	if bytes.IndexByte(textfile.Decode(raw), 0) >= 0 {
		const cure = "if it is UTF-16, save it as UTF-8 or with a byte order mark"
		return nil, fmt.Errorf("%s has NUL bytes; %s", name, cure)
	}
	return raw, err
}

func readPlainFile(name string, limit textfile.Limit) ([]byte, error) {
	info, err := os.Lstat(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a plain file, and links are never followed", name)
	}
	if err := limit.Check(info.Size()); err != nil {
		return nil, fmt.Errorf("%s is %w", name, err)
	}
	return os.ReadFile(name)
}
