package vet

// The go command caches a job's result if the tool leaves a file at VetxOutput.
// Its key covers neither driftvet's config nor, in Go 1.26, VetxOnly, so such
// a result could pass a package wrongly. A file is therefore left only for a package
// that has nothing to report and is the same for everyone: one of the standard
// library or of the module cache.

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/zeebo/xxh3"

	"github.com/driftvet/driftvet/internal/config"
	"github.com/driftvet/driftvet/internal/tree"
)

// isCacheable reports whether the package's result depends on nothing but its text and the [ToolID].
func (j *Job) isCacheable(p *Package) bool {
	return inGoStore(j.Dir) && !p.governed() && j.keyIncludesFolder() && j.keyIncludesImports()
}

// signMayCome reports whether a pack would have had a finding given a sign, and one can
// yet be written. It can where a store lies in a repository, as it often does in CI.
func (p *Package) signMayCome() bool { return p.lacksSign && !inGoStore(p.site.roots.Top) }

// keyIncludesImports reports whether the job's key changes with the types of its imports.
// From Go 1.28 it does so only through their outputs, and a folder has no hash.
func (j *Job) keyIncludesImports() bool {
	return j.PackageFile != nil || !slices.ContainsFunc(slices.Collect(maps.Values(j.PackageVetx)), isFolder)
}

// keyIncludesFolder reports whether the job's key is surely that of this folder alone.
//
// Up to Go 1.27 it is not under -trimpath: a module shares its key with a vendored or
// replacing copy, which a config may apply to. A job does not say whether that flag is set,
// but the flag takes the folders out of the file names in its imports' export data.
func (j *Job) keyIncludesFolder() bool {
	if j.PackageFile == nil || isWithin(os.Getenv("GOROOT"), j.Dir) {
		return true
	}
	moduleCache := []byte(filepath.ToSlash(os.Getenv("GOMODCACHE")) + "/")
	for path, file := range j.PackageFile {
		data, _ := readExportFile(file) // What cannot be read proves nothing.
		if bytes.Contains(data, []byte("$GOROOT/src/"+path+"/")) || bytes.Contains(data, moduleCache) {
			return true
		}
	}
	return false
}

// goStores returns the folders whose packages nobody edits. The go command gives its tools both variables.
func goStores() []string { return []string{os.Getenv("GOROOT"), os.Getenv("GOMODCACHE")} }

func inGoStore(folder string) bool {
	return slices.ContainsFunc(goStores(), func(store string) bool { return isWithin(store, folder) })
}

func isWithin(store, folder string) bool {
	_, inside := tree.Relative(store, folder)
	return store != "" && inside
}

// ToolID returns the key that the go command adds to those of all jobs. It changes
// with the program, and when a config appears that could apply to a cached package.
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
	for _, store := range goStores() {
		fmt.Fprint(hash, tree.FoldersHolding(filepath.Join(store, "src"), config.FileName))
	}
	cwd, err := os.Getwd()
	if err != nil {
		return "", err
	}
	// Whoever works inside a store may keep a config anywhere in it, so no two runs share a key.
	if inGoStore(cwd) {
		fmt.Fprint(hash, os.Getpid(), time.Now().UnixNano())
	}
	return fmt.Sprintf("%016x", hash.Sum64()), nil
}
