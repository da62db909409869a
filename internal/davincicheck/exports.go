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

func isImage(name string) bool { return hasExtension(name, imageExtensions()) }

// listsExports reports whether the images below a heading are exports of the design.
func listsExports(h markdown.Heading) bool {
	return slices.ContainsFunc([]string{
		"Screenshots", "Screenshot", "Exports", "Export",
		"Screenshot Exports", "Exported Screenshots", "Exported Images", "Review Screenshots",
		"Screenshots and Exports", "Screenshots / Exports", "Exports and Screenshots", "Exports / Screenshots",
	}, h.Is)
}

// exportsOutside reports each export that pencil-design.md lists from outside .da-vinci.
func (c *change) exportsOutside() []rules.Finding {
	doc := c.read(c.folder + davincipath.DesignNotes)
	if doc == nil {
		return nil
	}
	sections := doc.sectionsCover(listsExports)
	if len(sections) == 0 {
		return nil
	}
	var findings []rules.Finding
	for _, image := range doc.mentions(imageExtensions()...) {
		if sections.Holds(image.Start) && !strings.Contains("/"+c.locate(image), "/"+davincipath.Folder) {
			message := fmt.Sprintf("the export %s is outside %s; put it in %s and name it there",
				quote.Text(image.path), davincipath.Folder, c.folder+davincipath.Exports)
			findings = append(findings, doc.finding(image.Range, message))
		}
	}
	return findings
}

// locate returns the file that a mention in one of the change's documents means.
// People write such a path from the document, from exports/ or from the project.
func (c *change) locate(image mention) string {
	if davincipath.IsAbs(image.path) || strings.HasPrefix(image.path, davincipath.Folder) {
		return image.path
	}
	fromDocument := path.Join(c.folder, image.path)
	candidates := []string{
		fromDocument,
		path.Join(c.folder, davincipath.Exports, image.path),
		path.Join(davincipath.Folder, image.path),
		image.path,
	}
	for _, name := range candidates {
		if c.has(name) || c.leftOut(name) {
			return name
		}
	}
	// No such file exists, so the form of the path must tell. Only one such as
	// "docs/home.png", outside a link, is taken to start from the project.
	firstFolder, _, hasFolder := strings.Cut(image.path, "/")
	isOwnFolder := slices.Contains([]string{"..", "exports", "changes", "designs"}, firstFolder)
	if image.isLink || !hasFolder || isOwnFolder {
		return fromDocument
	}
	return image.path
}
