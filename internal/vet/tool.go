package vet

import (
	"encoding/json"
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
	ID, ImportPath, Dir, GoVersion string

	GoFiles     []string
	ImportMap   map[string]string // from the path in the source to the package's
	PackageFile map[string]string // export data
	PackageVetx map[string]string // the VetxOutput of each import
	VetxOnly    bool              // it is only a dependency, so only its facts are wanted
	VetxOutput  string            // where its facts go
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
	if err := json.Unmarshal(data, &job); err != nil || job.ImportPath == "" || job.GoFiles == nil {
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
	if p == nil {
		return nil, nil, err
	}
	selection, err := config.Select(config.Flags{})
	if err != nil {
		return nil, nil, err
	}
	if err := Locate(selection, p); err != nil {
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
	err = j.writeOutput(u.factsForImporters(typed), cacheable && len(diagnostics) == 0)
	return p, diagnostics, err
}

func (j *Job) unit() (*unit, error) {
	u := &unit{
		path:      j.ImportPath,
		dir:       j.Dir,
		goVersion: j.GoVersion,
		compiled:  j.GoFiles,
		imports:   map[string]dependency{},
		facts:     factSet{},
	}
	for written, path := range j.ImportMap {
		u.imports[written] = dependency{path: path, exportFile: j.PackageFile[path]}
	}
	for _, output := range j.PackageVetx {
		if info, err := os.Stat(output); err != nil || !info.IsDir() {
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

const factsName = "facts.json"

// writeOutput leaves one of three things at VetxOutput:
//   - a folder with the facts, if there are any. The go command passes it to the
//     jobs of importers like a file, but cannot put it in its cache;
//   - an empty file, which makes the go command cache the job;
//   - nothing, so that the job runs again next time.
func (j *Job) writeOutput(facts factSet, cache bool) error {
	if j.VetxOutput == "" {
		return nil
	}
	if len(facts) == 0 {
		if !cache {
			return nil
		}
		return os.WriteFile(j.VetxOutput, nil, 0o666)
	}
	data, err := json.Marshal(facts)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(j.VetxOutput, 0o777); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(j.VetxOutput, factsName), data, 0o666)
}
