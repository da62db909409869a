package vet

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/zeebo/xxh3"

	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/textfile"
	"github.com/driftvet/driftvet/internal/tree"
)

// A Job is what the go command asks of its vet tool for one package.
//
// The go command caches a job's result if the tool leaves a file at VetxOutput.
// Its key covers neither the config nor VetxOnly, so such a result could pass a
// package wrongly. A file is therefore left only for a package that is the same
// for everyone and has nothing to report: see [Job.lasting].
type Job struct {
	ID, ImportPath, Dir, GoVersion string

	GoFiles     []string
	ImportMap   map[string]string // from the path in the source to the package's
	PackageFile map[string]string // export data
	PackageVetx map[string]string // the VetxOutput of each import
	VetxOnly    bool              // it is only a dependency
	VetxOutput  string
	Stdout      string // where results go, if not to standard output
	FixArchive  string // where fixed files go, if not in place
}

// ReadJob returns the job that a file holds, or nil if it is any other file.
func ReadJob(name string) *Job {
	info, err := os.Stat(name)
	if filepath.Ext(name) != ".cfg" || err != nil || !info.Mode().IsRegular() || textfile.TextLimit.Check(info.Size()) != nil {
		return nil
	}
	var job Job
	if data, err := os.ReadFile(name); err != nil || json.Unmarshal(data, &job) != nil || job.ImportPath == "" || job.GoFiles == nil {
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
	if err == nil {
		err = Locate(selection, p)
	}
	if err != nil {
		return nil, nil, err
	}
	lasting := j.lasting(p)
	if j.VetxOnly && !lasting {
		analyzers = slices.DeleteFunc(slices.Clone(analyzers), func(name string) bool { return name != Transitions })
	}
	typed, err := p.Typed(analyzers)
	if err != nil {
		return nil, nil, err
	}
	var diagnostics []Diagnostic
	if !j.VetxOnly || lasting {
		if diagnostics, err = p.Diagnose(analyzers, typed); err != nil {
			return nil, nil, err
		}
	}
	return p, diagnostics, j.leave(u.facts(typed), lasting && len(diagnostics) == 0)
}

func (j *Job) unit() (*unit, error) {
	u := &unit{path: j.ImportPath, dir: j.Dir, goVersion: j.GoVersion, compiled: j.GoFiles, imports: map[string]dependency{}, known: factSet{}}
	for written, path := range j.ImportMap {
		u.imports[written] = dependency{path, j.PackageFile[path]}
	}
	for _, output := range j.PackageVetx {
		if info, err := os.Stat(output); err != nil || !info.IsDir() {
			continue
		}
		data, err := os.ReadFile(filepath.Join(output, factsName))
		if err == nil {
			err = json.Unmarshal(data, &u.known)
		}
		if err != nil {
			return nil, fmt.Errorf("the facts of an import: %w", err)
		}
	}
	return u, nil
}

const factsName = "facts.json"

// leave hands facts on in a folder, which the go command passes to the jobs of
// importers like a file but cannot put in its cache.
func (j *Job) leave(facts factSet, cache bool) error {
	switch {
	case j.VetxOutput == "", len(facts) == 0 && !cache:
		return nil
	case len(facts) == 0:
		return os.WriteFile(j.VetxOutput, nil, 0o666)
	}
	data, err := json.Marshal(facts)
	if err == nil {
		err = os.MkdirAll(j.VetxOutput, 0o777)
	}
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(j.VetxOutput, factsName), data, 0o666)
}

// lasting reports whether the package's result depends on nothing but its text and the [ToolID].
func (j *Job) lasting(p *Package) bool { return inStore(j.Dir) && !p.governed() && j.keyedByPlace() }

// keyedByPlace reports whether the job's key is surely that of this folder alone. Under -trimpath a
// module shares it with a vendored or replacing copy, and only the file names in export data show the flag.
func (j *Job) keyedByPlace() bool {
	if within(os.Getenv("GOROOT"), j.Dir) {
		return true
	}
	modules := filepath.ToSlash(os.Getenv("GOMODCACHE")) + "/"
	for path, file := range j.PackageFile {
		data := exportData(file)
		if bytes.Contains(data, []byte("$GOROOT/src/"+path+"/")) || bytes.Contains(data, []byte(modules)) {
			return true
		}
	}
	return false
}

// stores returns the folders whose packages nobody edits. The go command gives its tools both variables.
func stores() []string { return []string{os.Getenv("GOROOT"), os.Getenv("GOMODCACHE")} }

func inStore(folder string) bool {
	return slices.ContainsFunc(stores(), func(store string) bool { return within(store, folder) })
}

func within(store, folder string) bool {
	_, inside := tree.Relative(store, folder)
	return store != "" && inside
}

// ToolID returns the key that the go command adds to those of all jobs. It
// changes with the program, and with what could give a stored package another result.
func ToolID() (string, error) {
	program, err := os.Executable()
	if err != nil {
		return "", err
	}
	file, err := os.Open(program)
	if err != nil {
		return "", err
	}
	defer file.Close()
	hash := xxh3.New()
	if _, err := io.Copy(hash, file); err != nil {
		return "", err
	}
	for _, store := range stores() {
		fmt.Fprint(hash, above(filepath.Join(store, "src"), config.FileName))
	}
	cwd, err := os.Getwd()
	if err != nil {
		return "", err
	}
	// Whoever works inside a store may keep a config anywhere in it.
	if inStore(cwd) {
		fmt.Fprint(hash, os.Getpid(), time.Now().UnixNano())
	}
	return fmt.Sprintf("%016x", hash.Sum64()), nil
}

// above returns the files of a name in a folder and in those around it.
func above(folder, name string) (found []string) {
	for previous := ""; folder != previous; folder, previous = filepath.Dir(folder), folder {
		if _, err := os.Lstat(filepath.Join(folder, name)); err == nil {
			found = append(found, filepath.Join(folder, name))
		}
	}
	return found
}
