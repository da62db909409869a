package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/gotooltest"
	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"driftvet": main})
}

// TestScripts runs fixtures/script/AREA/*.txtar; $REPO is this repository.
func TestScripts(t *testing.T) {
	repo, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	areas, err := filepath.Glob(filepath.Join(repo, "fixtures", "script", "*"))
	if err != nil {
		t.Fatal(err)
	}
	for _, area := range areas {
		t.Run(filepath.Base(area), func(t *testing.T) {
			params := testscript.Params{
				Dir:                 area,
				RequireExplicitExec: true,
				Condition:           toolchainHas,
				Setup:               func(env *testscript.Env) error { return setup(env, repo, t.TempDir()) },
				Cmds: map[string]func(*testscript.TestScript, bool, []string){
					"exits":      exits,
					"findings":   findings,
					"commit":     commit,
					"write":      write,
					"age":        age,
					"places":     places,
					"documented": documented,
				},
			}
			if err := gotooltest.Setup(&params); err != nil {
				t.Fatal(err)
			}
			testscript.Run(t, params)
		})
	}
}

// setup gives a script its variables, and a cache and a git that know nothing of the user's own.
func setup(env *testscript.Env, repo, scratch string) error {
	program, err := exec.LookPath("driftvet")
	if err != nil {
		return err
	}
	env.Vars = append(env.Vars,
		"DRIFTVET="+program,
		"REPO="+repo,
		"SCRATCH="+scratch,
		"DRIFTVET_CACHE_DIR="+filepath.Join(scratch, "cache"),
		"GIT_CONFIG_GLOBAL="+os.DevNull,
		"GIT_CONFIG_NOSYSTEM=1",
		"GIT_CEILING_DIRECTORIES="+filepath.Dir(env.WorkDir),
		"GIT_AUTHOR_NAME=dev",
		"GIT_AUTHOR_EMAIL=dev@example.com",
		"GIT_COMMITTER_NAME=dev",
		"GIT_COMMITTER_EMAIL=dev@example.com",
	)
	return nil
}

// exits STATUS PROGRAM ARG...: the program must exit with exactly that status.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	got := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}

// findings 'FIELD...' WANT...: the JSON report on stdout must hold exactly the
// findings WANT, in order, each given as those fields with "-" for an absent one.
func findings(ts *testscript.TestScript, _ bool, args []string) {
	var report struct{ Findings []map[string]any }
	decoder := json.NewDecoder(strings.NewReader(ts.ReadFile("stdout")))
	decoder.UseNumber()
	ts.Check(decoder.Decode(&report))
	var lines []string
	for _, finding := range report.Findings {
		fields := strings.Fields(args[0])
		for i, field := range fields {
			fields[i] = "-"
			if value, ok := finding[field]; ok {
				fields[i] = fmt.Sprint(value)
			}
		}
		lines = append(lines, strings.Join(fields, " "))
	}
	got := strings.Join(lines, "\n")
	want := strings.Join(args[1:], "\n")
	if got != want {
		ts.Fatalf("findings:\n%s\nwant:\n%s", got, want)
	}
}

// commit: commits everything, making the repository first if there is none.
func commit(ts *testscript.TestScript, _ bool, _ []string) {
	if _, err := os.Stat(ts.MkAbs(".git")); err != nil {
		ts.Check(ts.Exec("git", "init", "-q", "-b", "main"))
	}
	ts.Check(ts.Exec("git", "add", "-A"))
	ts.Check(ts.Exec("git", "commit", "-qm", "change", "--allow-empty", "--no-verify"))
}

// write FILE TEXT: writes a file. Both may hold Go escapes, for bytes that a txtar cannot.
func write(ts *testscript.TestScript, _ bool, args []string) {
	unescape := func(s string) string {
		text, err := strconv.Unquote(`"` + strings.ReplaceAll(s, `"`, `\"`) + `"`)
		ts.Check(err)
		return text
	}
	path := ts.MkAbs(unescape(args[0]))
	ts.Check(os.MkdirAll(filepath.Dir(path), 0o777))
	ts.Check(os.WriteFile(path, []byte(unescape(args[1])), 0o666))
}

// age: waits until the files are old enough to be cached. Their ctime cannot be set back.
func age(*testscript.TestScript, bool, []string) { time.Sleep(2100 * time.Millisecond) }
