package refs

import (
	"maps"
	"slices"
	"testing"

	"github.com/driftvet/driftvet/internal/lexicon"
	"github.com/driftvet/driftvet/internal/marktest"
	"github.com/driftvet/driftvet/rules"
)

var referenceSeeds = map[string]string{
	"d/a.md":         "# A {#b}\n[a](../d/b%20c.md?x#y) <img src='/d/a.py'>\n[b]: https://github.com/o/r/blob/main/d/a.md#a\n",
	"d/a.rst":        ".. _a:\n.. include:: ../d/a.md\n:doc:`b <a>` `c <d/a.py>`_\n",
	"d/a.adoc":       "[[a]]\ninclude::a.md[]\nxref:a.adoc#a[b]\n",
	"d/a.html":       "<a id=\"a\" href=\"./a.md#b\">d/*.py</a>",
	"d/a.py":         "from ..d.a import b as c\nimport d.a\nopen('d\\\\a.md')\n",
	"d/a.ts":         "import {a as b} from '@/a.js'\nexport * from '../d'\nrequire(`./${a}`)",
	"d/a.go":         "package d\nimport b \"m/d\"\n//go:embed a.md\nvar c = b.A",
	"d/a.rs":         "mod a;\nuse crate::d::{a, b};\nuse super::a::B;",
	"d/a.java":       "package d;\nimport static d.a.B;\nclass a {}",
	"d/a.c":          "#include \"../d/a.h\"\n#include <a.h>",
	"d/a.rb":         "require_relative 'a'",
	"d/a.dart":       "import 'package:m/a.dart' as b show C;\nimport '//';\n",
	"d/a.php":        "<?php\nnamespace d;\nuse d\\a as b;\nuse d\\{a, c};\n",
	"d/a.scala":      "import d.a.{B, C}\nclass a extends B { override def c() = 1 }\n",
	"d/a.lua":        "require('d.a')",
	"d/a.scss":       "@use 'a';\nb { c: url(a.md) }",
	"d/a.mdx":        "import a from './a'\n\n# a {/* #b */}\n",
	"Cargo.toml":     "[package]\nname = \"m\"\n[dependencies]\na = \"1\"\n",
	"pyproject.toml": "name = \"m\"\ndependencies = [\n  \"a>1\",\n]\n",
	"go.mod":         "module m\nreplace n => ./d",
	"tsconfig.json":  `{"extends": "./tsconfig", "compilerOptions": {"baseUrl": ".", "paths": {"@/*": ["d/*"]}}}`,
	"package.json":   `{"name": "m", "main": "d/a.ts", "dependencies": {"a": "1"}}`,
}

// FuzzReadAndResolve puts any text in the place of one file of a small tree.
func FuzzReadAndResolve(f *testing.F) {
	paths := slices.Sorted(maps.Keys(referenceSeeds))
	for i, path := range paths {
		f.Add(uint8(i), referenceSeeds[path])
	}
	f.Fuzz(func(t *testing.T, which uint8, text string) {
		file := &rules.File{Path: paths[int(which)%len(paths)], Text: []byte(text)}
		read := func(path string) *rules.File {
			if path == file.Path {
				return file
			}
			return &rules.File{Path: path, Text: []byte(referenceSeeds[path])}
		}
		index := NewIndex(paths, read)
		found := slices.Concat(In(file), SkimLinks(file), Links(file, []Range{{Start: len(text) / 2}}))
		for start, end := range lexicon.Names(file.Text) {
			found = append(found, PathAt(file, start, end))
			index.LoanAt(file, Range{Start: start, End: end})
		}
		marktest.CheckBounds(t, text, found, Anchors(file))
		for _, ref := range found {
			ref.Hosted()
			ref.Anchor(file)
			index.IsRequired(file, ref)
			index.NamesPackage(file, ref)
			marktest.CheckBounds(t, text, index.Resolve(file, ref))
		}
		// The text may be a manifest, which is read only for the imports of other files.
		for _, importer := range []*rules.File{read("d/a.ts"), read("d/a.go"), read("d/a.rs"), read("d/a.py")} {
			for _, ref := range In(importer) {
				marktest.CheckBounds(t, string(importer.Text), index.Resolve(importer, ref))
			}
		}
	})
}
