# yaml-language-server: $schema=driftvet.schema.json
exclude: ["fixtures/**", "**/testdata/**"]

ignore:
  - rule: workspace-type/*
    paths: [rules/workspacetype, README.md, "docs/{config,migrate,output,rename,rules,speed}.md", bench/run]
    reason: they define the retired words, or show how they are found

rules:
  - id: packages
    summary: Each package is named for its job, and the module has one command
    layout:
      - files: "**/{util,utils,common,helpers}/**"
        note: name the package for what it does
      - files: "cmd/**"
        allow: ["cmd/driftvet/**"]
        note: pre-commit installs every main package
      - each: "rules/{workspacetype,davinci,workspacemode}"
        require: [pack.yaml]

  - id: pages
    summary: The tests of the manual read docs/*.md, so a page lies there
    layout: {files: docs, allow: "docs/*.md", name: kebab-case}

  - id: rules-do-no-io
    summary: A rule gets files and returns findings, so that it serves any snapshot
    paths: "rules/**/*.go"
    exclude: "**/*_test.go"
    text:
      - {forbid: '\b(os|exec|http)\.[A-Z]\w*', except: 'os\.Expand\(', in: code, note: ask the rules.Tree}
      - forbid: '/internal/(engine|check|config|cli|git)"'
        in: string
        note: those packages call rules, and not the other way round

  - id: kinds-are-documented
    summary: Each kind that a pack may use has a page, which the guide to packs links
    agree:
      - each: &kinds {paths: rules/builtin/builtin.go, match: '^\t\t(\w+)\.Kind\(\),'}
        among: {paths: "docs/*.md"}
      - each: *kinds
        among: {paths: docs/packs.md, match: '^(\w+)\.md$', in: link}

  - id: pages-are-linked
    summary: The README leads to every page of the manual
    agree:
      each: {paths: "docs/*.md"}
      among: {paths: README.md, match: '^docs/([\w-]+)\.md', in: link}
