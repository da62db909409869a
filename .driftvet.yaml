# yaml-language-server: $schema=driftvet.schema.json
exclude: ["fixtures/**", "**/testdata/**"]

ignore:
  - rule: workspace-type/*
    paths: [rules/workspacetype, README.md, "docs/{migrate,output,rename,rules,speed}.md", bench/run]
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
