name: da-vinci
summary: Holds the records of a Da Vinci design project against the files that are really there
exclude: ["**/.gitkeep", "**/.DS_Store", "**/[Tt]humbs.db", "**/[Dd]esktop.ini"]
rules:
  - id: designs-only-pen
    summary: Only .pen files live in .da-vinci/designs
    help: >
      That folder is the design source, and a picture there passes for a design that nobody can
      open or edit. Move images to the exports folder of their change, which the unsafe fix does,
      and notes to the change itself.
    da-vinci:
      layout:
        - files: "**/.da-vinci/designs/**/*"
          allow: "**/*.pen"
      message: designs/ is for .pen files only; images go in .da-vinci/changes/<id>/exports/, and notes in their change
    examples:
      bad: {.da-vinci/designs/home.png: an image}
      good: {.da-vinci/changes/home/exports/home.png: an image}

  - id: misplaced-export
    summary: Exported images live in the exports folder of their change
    help: >
      An export shows how one change looked, so it is kept with that change. The unsafe fix moves
      an image from elsewhere in .da-vinci and mends the links to it. An image that a Screenshots
      or Exports section names outside .da-vinci must be copied in by hand.
    da-vinci:
      layout:
        - files: ["**/.da-vinci/**/*.{png,jpg,jpeg,webp,gif,svg,pdf}", "!**/.da-vinci/designs/**"]
          allow: "**/.da-vinci/changes/*/exports/**/*"
      message: this image is not among the exports of a change; move it to .da-vinci/changes/<id>/exports/
      check: screenshots
    examples:
      bad: {.da-vinci/changes/home/home.png: an image}
      good: {.da-vinci/changes/home/exports/home.png: an image}

  - id: pen-invalid
    summary: A .pen file is a whole Pencil document
    help: >
      A file that is empty, cut short, in conflict or a renamed image looks like a saved design
      in a listing, and Pencil cannot open it. Restore it from git, or save it from Pencil again.
    da-vinci: {check: pen-invalid}
    examples:
      bad: {.da-vinci/designs/shop.pen: '{"version": "2.8", "children": [{"id": "a1"'}
      good:
        .da-vinci/designs/shop.pen: &design '{"version": "2.8", "children": [{"id": "a1", "name": "Home", "children": [{"id": "a2"}]}]}'

  - id: pen-unregistered
    summary: The registry names every design
    help: >
      Nobody can tell whether a design that the registry leaves out is current. Name it in
      design-registry.md, under a heading with "historical" or "secondary" if it is no longer
      used. A library that a named design imports needs no entry.
    severity: warning
    da-vinci: {check: pen-unregistered}
    examples:
      bad: {.da-vinci/designs/shop.pen: *design}
      good:
        .da-vinci/designs/shop.pen: *design
        .da-vinci/design-registry.md: &registry "- `designs/shop.pen`"

  - id: pen-misplaced
    summary: Designs live in .da-vinci/designs
    help: >
      A .pen file elsewhere in .da-vinci is a second source that drifts from the first. Move it to
      .da-vinci/designs and register it, or delete it.
    severity: warning
    da-vinci:
      layout:
        - files: "**/.da-vinci/**/*.pen"
          allow: "**/.da-vinci/designs/**/*"
      message: this design is outside .da-vinci/designs/; move it there and register it
    examples:
      bad: {.da-vinci/changes/home/shop.pen: *design}
      good: {.da-vinci/designs/shop.pen: *design}

  - id: pen-missing
    summary: A registered design is saved in the project
    help: >
      Once design work has begun, a registered file that is not there exists only in somebody's
      editor or on their disk. Save it from Pencil and commit it, or move its entry to a
      historical section of the registry.
    da-vinci: {check: pen-missing}
    examples:
      bad:
        .da-vinci/design-registry.md: *registry
        .da-vinci/changes/home/pencil-design.md: "# Home"
      good:
        .da-vinci/design-registry.md: *registry
        .da-vinci/changes/home/pencil-design.md: "# Home"
        .da-vinci/designs/shop.pen: *design

  - id: gate-format
    summary: The last gate record has every field, and a time and statuses that can be read
    help: >
      A record with a missing field or an unfilled template proves nothing. Append a new one with
      `driftvet gate --record`; earlier records are history, and are not judged.
    da-vinci: {check: gate-format}
    examples:
      bad:
        .da-vinci/changes/home/pencil-design.md: |
          ## MCP Runtime Gate
          - Source convergence: PASS | WARN | BLOCK
      good:
        .da-vinci/changes/home/pencil-design.md: &record |
          ## MCP Runtime Gate
          - Time: 2026-03-01T09:30:00Z
          - Active editor: designs/shop.pen
          - Registered .pen path: designs/shop.pen
          - Shell-visible .pen path: designs/shop.pen
          - Reviewed screen ids: a1
          - Source convergence: PASS
          - Screen presence: PASS
          - Review execution: PASS

  - id: gate-contradiction
    summary: No status of the last gate record is better than its facts
    help: >
      A PASS means nothing if the editor was never saved, the file is not the registered one, or a
      claimed screen went unreviewed. Mend that and run the gate again, or record the true status.
    da-vinci: {check: gate-contradiction}
    examples:
      bad:
        .da-vinci/design-registry.md: *registry
        .da-vinci/changes/home/pencil-design.md: *record
      good:
        .da-vinci/design-registry.md: *registry
        .da-vinci/changes/home/pencil-design.md: *record
        .da-vinci/designs/shop.pen: *design

  - id: screen-missing
    summary: Every screen that the last gate record names is in the saved design
    help: >
      An id that the saved file lacks comes from unsaved work, or from an older document. Save the
      design, or run the gate again with the ids of today's screens.
    da-vinci: {check: screen-missing}
    examples:
      bad:
        .da-vinci/changes/home/pencil-design.md: *record
        .da-vinci/designs/shop.pen: &blank '{"version": "2.8", "children": []}'
      good:
        .da-vinci/changes/home/pencil-design.md: *record
        .da-vinci/designs/shop.pen: *design

  - id: binding-unresolved
    summary: Every binding leads to a screen of a registered design
    help: >
      A page that is bound to a renamed or deleted screen gets built from nothing. Give the name
      or id that the screen has now.
    severity: warning
    da-vinci: {check: binding-unresolved}
    examples:
      bad:
        .da-vinci/design-registry.md: *registry
        .da-vinci/designs/shop.pen: *design
        .da-vinci/changes/home/pencil-bindings.md: "- `/` -> `Homepage`"
      good:
        .da-vinci/design-registry.md: *registry
        .da-vinci/designs/shop.pen: *design
        .da-vinci/changes/home/pencil-bindings.md: "- `/` -> `Home`"

  - id: gate-blocked
    summary: The last gate record is not BLOCK
    help: >
      An honest BLOCK may be committed, but the design should go no further until its cause is
      mended and the gate has run again.
    severity: warning
    da-vinci: {check: gate-blocked}
    examples:
      bad:
        .da-vinci/changes/home/pencil-design.md: |
          ## MCP Runtime Gate
          - Source convergence: BLOCK
      good: {.da-vinci/changes/home/pencil-design.md: *record}

  - id: gate-rewritten
    summary: A committed gate record stays as it is
    help: >
      Records are the evidence for a design, so a BLOCK is answered by a new record, and never by
      an edit. Restore the record and run the gate again. "Accepted:" and notes may be added to the
      last one, and a whole change may be renamed or archived. This is checked under --staged and --since.
    baseline: false
    suppress: false
    da-vinci: {check: gate-rewritten}
    examples:
      before: {.da-vinci/changes/home/pencil-design.md: *record}
      bad: {.da-vinci/changes/home/pencil-design.md: "# Home"}
      good:
        .da-vinci/changes/home/pencil-design.md: *record
        .da-vinci/changes/home/tasks.md: "Status: in review"

  - id: document-unreadable
    summary: Every document of a project is a plain file of text
    help: >
      A document that is a link, has NUL bytes or cannot be read may hide a BLOCK or a claim of
      completion. Put the file itself in the project, in UTF-8.
    baseline: false
    suppress: false
    da-vinci: {check: document-unreadable}
    examples:
      bad: {.da-vinci/changes/home/tasks.md: "S\0t\0a\0t\0u\0s\0"}
      good: {.da-vinci/changes/home/tasks.md: "Status: in review"}

  - id: incomplete
    summary: A change that claims to be complete is complete
    help: >
      A claim such as "design complete" needs the project's documents, a page bound to a screen,
      anchors with content that are as they were reviewed, a true gate record that is PASS or an
      accepted WARN, and the supervisor's review if DA-VINCI.md asks for one. Supply what the finding
      names, or take back the claim.
    baseline: false
    suppress: false
    da-vinci: {check: incomplete}
    examples:
      bad: {.da-vinci/changes/home/tasks.md: "Status: design complete"}
      good: {.da-vinci/changes/home/tasks.md: "Status: in review"}
