package davincicheck

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/driftvet/driftvet/internal/davincipath"
	"github.com/driftvet/driftvet/internal/markdown"
	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/rules"
)

func imageExtensions() []string {
	return []string{".png", ".jpg", ".jpeg", ".webp", ".gif", ".svg", ".pdf"}
}

func listsExports(h markdown.Heading) bool {
	return slices.ContainsFunc([]string{
		"Screenshots", "Screenshot", "Exports", "Export", "Screenshot Exports", "Exported Screenshots", "Exported Images", "Review Screenshots",
		"Screenshots and Exports", "Screenshots / Exports", "Exports and Screenshots", "Exports / Screenshots",
	}, h.Is)
}

func (c *change) screenshotsOutside() []rules.Finding {
	doc := c.read(c.dir + davincipath.DesignNotes)
	if doc == nil {
		return nil
	}
	sections := doc.sectionsCover(listsExports)
	if len(sections) == 0 {
		return nil
	}
	var findings []rules.Finding
	for _, m := range doc.mentions(imageExtensions()...) {
		if sections.Holds(m.Start) && !strings.Contains("/"+c.locate(m), "/"+davincipath.Folder) {
			message := fmt.Sprintf("the export %s is outside %s; put it in %s and name it there", quote.Text(m.path), davincipath.Folder, c.dir+davincipath.Exports)
			findings = append(findings, doc.finding(m.Range, message))
		}
	}
	return findings
}

// locate returns the file that a mention in one of the change's documents means.
// People write such a path from the document, from exports/ or from the project.
func (c *change) locate(m mention) string {
	if davincipath.IsAbs(m.path) || strings.HasPrefix(m.path, davincipath.Folder) {
		return m.path
	}
	beside := path.Join(c.dir, m.path)
	for _, name := range []string{beside, path.Join(c.dir, davincipath.Exports, m.path), path.Join(davincipath.Folder, m.path), m.path} {
		if c.has(name) || c.leftOut(name) {
			return name
		}
	}
	first, _, inFolder := strings.Cut(m.path, "/")
	if m.linked || !inFolder || slices.Contains([]string{"..", "exports", "changes", "designs"}, first) {
		return beside
	}
	return m.path
}
