package vet

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/textfile"
)

// A Job is what the go command asks of its vet tool for one package.
//
// The fields are those of the JSON file that the go command writes for it.
// See toolcache.go for which results the go command is allowed to cache.
type Job struct {
	ID, ImportPath, Dir string

	GoFiles     []string
	ImportMap   map[string]string // from the path in the source to the package's
	PackageFile map[string]string // export data; nil from Go 1.28
	PackageVetx map[string]string // the VetxOutput of each import
	VetxOnly    bool              // it is only a dependency, so only its output is wanted
	VetxOutput  string            // where it leaves what its importers need
	Stdout      string            // where results go, if not to standard output
	FixArchive  string            // where fixed files go, if not in place
}

// ReadJob returns the job that a file holds, or nil if it is any other file.
func ReadJob(name string) *Job {
	if filepath.Ext(name) != ".cfg" {
		return nil
	}
	info, err := os.Stat(name)
	if err != nil || !info.Mode().IsRegular() || textfile.TextLimit.Check(info.Size()) != nil {
		return nil
	}
	data, err := os.ReadFile(name)
	if err != nil {
		return nil
	}
	var job Job
	if err := json.Unmarshal(data, &job); err != nil {
		return nil
	}
	// Without one of these, the job would seem to have no files or no imports, and pass.
	if job.ImportPath == "" || job.Dir == "" || job.GoFiles == nil || job.ImportMap == nil || job.PackageVetx == nil {
		return nil
	}
	return &job
}

// Run returns the package, which may be nil, with what the analyzers report in it.
func (j *Job) Run(analyzers []string) (*Package, []Diagnostic, error) {
	u, err := j.unit()
	if err != nil {
		return nil, nil, err
	}
	p, err := u.open()
	if err != nil {
		return nil, nil, err
	}
	if p == nil {
		return nil, nil, j.writeOutput(u, false)
	}
	selection, err := config.Select(config.Flags{})
	if err != nil {
		return nil, nil, err
	}
	if err := LocateInModule(selection, p); err != nil {
		return nil, nil, err
	}
	// A cached result also answers a later run that names the package. So a
	// dependency that may be cached is checked in full, though nobody asked.
	cacheable := j.isCacheable(p)
	factsOnly := j.VetxOnly && !cacheable
	if factsOnly {
		hasNoFacts := func(name string) bool { return name != Transitions }
		analyzers = slices.DeleteFunc(slices.Clone(analyzers), hasNoFacts)
	}
	typed, err := p.Typed(analyzers)
	if err != nil {
		return nil, nil, err
	}
	var diagnostics []Diagnostic
	if !factsOnly {
		diagnostics, err = p.Diagnose(analyzers, typed)
		if err != nil {
			return nil, nil, err
		}
	}
	u.facts = u.factsForImporters(typed)
	err = j.writeOutput(u, cacheable && len(diagnostics) == 0 && !p.signMayCome())
	return p, diagnostics, err
}

func (j *Job) unit() (*unit, error) {
	u := &unit{
		path:     j.ImportPath,
		dir:      j.Dir,
		compiled: j.GoFiles,
		imports:  map[string]dependency{},
		facts:    factSet{},
	}
	for written, path := range j.ImportMap {
		exportData := func() ([]byte, error) { return j.exportDataOf(path) }
		u.imports[written] = dependency{path: path, exportData: exportData}
	}
	for _, output := range j.PackageVetx {
		if !isFolder(output) {
			continue // That import has no facts; see writeOutput.
		}
		data, err := os.ReadFile(filepath.Join(output, factsName))
		if err == nil {
			err = json.Unmarshal(data, &u.facts)
		}
		if err != nil {
			return nil, fmt.Errorf("the facts of an import: %w", err)
		}
	}
	return u, nil
}

// exportsTypes reports whether jobs hand their types to their importers, since the go command's are of no use.
func (j *Job) exportsTypes() bool {
	return j.PackageFile == nil || !readsExportDataOf(os.Getenv("GOVERSION"))
}

func (j *Job) exportDataOf(path string) ([]byte, error) {
	if !j.exportsTypes() {
		return readExportFile(j.PackageFile[path])
	}
	output, ok := j.PackageVetx[path]
	if !ok {
		return nil, errors.New("the go command passed on no types for it")
	}
	if isFolder(output) {
		output = filepath.Join(output, typesName)
	}
	return os.ReadFile(output)
}

// The files in a job's output, where that is a folder.
const (
	factsName = "facts.json"
	typesName = "types"
)

// writeOutput leaves one of three things at VetxOutput:
//   - a file with the types, if they are needed, which makes the go command cache the job;
//   - a folder with the facts and the types. The go command passes it to the
//     jobs of importers like a file, but cannot put it in its cache;
//   - nothing, if there is nothing to pass on, so that the job runs again next time.
func (j *Job) writeOutput(u *unit, cache bool) error {
	if j.VetxOutput == "" {
		return nil
	}
	var exportData []byte
	if j.exportsTypes() {
		var err error
		exportData, err = u.export()
		if err != nil {
			return err
		}
	}
	switch {
	case len(u.facts) == 0 && cache:
		return j.writeCacheable(exportData)
	case len(u.facts) == 0 && exportData == nil:
		return nil
	}
	facts, err := json.Marshal(u.facts)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(j.VetxOutput, 0o777); err != nil {
		return err
	}
	return errors.Join(
		os.WriteFile(filepath.Join(j.VetxOutput, factsName), facts, 0o666),
		os.WriteFile(filepath.Join(j.VetxOutput, typesName), exportData, 0o666),
	)
}

// writeCacheable also leaves the empty results, without which Go 1.28 does not reuse a job.
func (j *Job) writeCacheable(exportData []byte) error {
	if j.Stdout != "" {
		if err := os.WriteFile(j.Stdout, nil, 0o666); err != nil {
			return err
		}
	}
	return os.WriteFile(j.VetxOutput, exportData, 0o666)
}

func isFolder(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}
