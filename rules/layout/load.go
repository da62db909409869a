package layout

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/driftvet/driftvet/internal/quote"
	"github.com/driftvet/driftvet/internal/subject"
	"github.com/driftvet/driftvet/rules"
)

// An entryForm is one item of a layout as YAML gives it.
type entryForm struct {
	Node rules.Node `yaml:",self"`

	Files    rules.Patterns `yaml:"files"`
	Folders  rules.Patterns `yaml:"folders"`
	Each     rules.Patterns `yaml:"each"`
	EachFile rules.Patterns `yaml:"each-file"`

	Binary   *bool          `yaml:"binary"`
	Allow    rules.Patterns `yaml:"allow"`
	Name     []rules.Word   `yaml:"name"`
	Pattern  []rules.Word   `yaml:"pattern"`
	MaxLines *int           `yaml:"max-lines"`
	MaxSize  *rules.Word    `yaml:"max-size"`
	Require  []rules.Word   `yaml:"require"`
	Note     string         `yaml:"note"`
}

func build(spec rules.Spec) (rules.Checker, error) {
	var forms []entryForm
	if err := spec.Body.Decode(&forms); err != nil {
		return rules.Checker{}, err
	}
	c := &checker{rule: spec.Rule}
	built := rules.Checker{Tree: c, Account: c.account}
	for i := range forms {
		form := &forms[i]
		about, err := subject.Of(form.Node, form.Note, []subject.Subject{
			{Key: "files", Globs: &form.Files, Takes: "binary allow name pattern max-lines max-size note"},
			{Key: "folders", Globs: &form.Folders, Takes: "allow name pattern note"},
			{Key: "each", Globs: &form.Each, Takes: "require note", Needs: "require"},
			{Key: "each-file", Globs: &form.EachFile, Takes: "require note", Needs: "require"},
		})
		if err != nil {
			return rules.Checker{}, err
		}
		built.NamesDependencies = built.NamesDependencies || about.NamesDependencies
		if err := c.add(entry{Entry: about}, form); err != nil {
			return rules.Checker{}, err
		}
	}
	counted := slices.DeleteFunc(slices.Clone(c.files), func(e *fileEntry) bool { return e.maxLines == nil })
	if len(counted) > 0 {
		built.File = lineCounter(counted)
	}
	return built, nil
}

func (c *checker) add(base entry, form *entryForm) error {
	naming, err := loadNaming(form.Name, form.Pattern)
	if err != nil {
		return err
	}
	require, err := loadRequirements(form.Require)
	if err != nil {
		return err
	}
	switch {
	case form.Files.Present():
		return c.addFiles(base, form, naming)
	case form.Folders.Present():
		return c.addFolders(base, form, naming)
	case form.EachFile.Present():
		c.eachFiles = append(c.eachFiles, &eachFileEntry{entry: base, require: require})
		return nil
	}
	each, err := loadFolderGlobs(&form.Each)
	c.eachFolders = append(c.eachFolders, &eachFolderEntry{entry: base, each: each, require: require})
	return err
}

func (c *checker) addFiles(base entry, form *entryForm, naming naming) error {
	demandsMore := !naming.isZero() || form.MaxLines != nil || form.MaxSize != nil
	added := &fileEntry{
		entry:       base,
		binary:      form.Binary,
		limitsPlace: form.Allow.Present() || !demandsMore,
		allow:       form.Allow,
		naming:      naming,
		maxLines:    form.MaxLines,
	}
	c.files = append(c.files, added)
	switch {
	case form.MaxLines != nil && *form.MaxLines < 0:
		return form.Node.Errorf(`"max-lines" is below 0`)
	case form.MaxLines != nil && form.Binary != nil && *form.Binary:
		return form.Node.Errorf(`a binary file has no lines; give "max-size"`)
	case form.MaxSize == nil:
		return nil
	}
	var err error
	added.maxSize, err = loadSize(form.MaxSize)
	return err
}

func (c *checker) addFolders(base entry, form *entryForm, naming naming) error {
	folders, err := loadFolderGlobs(&form.Folders)
	if err != nil {
		return err
	}
	allow, err := loadFolderGlobs(&form.Allow)
	c.folders = append(c.folders, &folderEntry{
		entry:        base,
		folders:      folders,
		limitsPlace:  form.Allow.Present() || naming.isZero(),
		allow:        allow,
		allowWritten: form.Allow,
		naming:       naming,
	})
	return err
}

// A size is a number of bytes, with the words in which it was given.
type size struct {
	bytes   int64
	written string
}

func loadSize(word *rules.Word) (*size, error) {
	units := map[string]float64{
		"": 1, "b": 1, "kb": 1e3, "mb": 1e6, "gb": 1e9, "kib": 1 << 10, "mib": 1 << 20, "gib": 1 << 30,
	}
	parts := regexp.MustCompile(`^(\d{1,9}(?:\.\d+)?) ?([a-z]*)$`).FindStringSubmatch(strings.ToLower(word.Value))
	if parts == nil || units[parts[2]] == 0 {
		return nil, word.Errorf("%s is not a size; write a number with B, kB or MB, such as 500kB",
			quote.Text(word.Value))
	}
	number, err := strconv.ParseFloat(parts[1], 64)
	return &size{bytes: int64(math.Round(number * units[parts[2]])), written: word.Value}, err
}
