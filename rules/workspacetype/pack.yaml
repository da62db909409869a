name: workspace-type
summary: A workspace is cloned, mounted or none; "locked" only says whether it can be edited

# Records of past work keep the words of their time.
exclude:
  - .agents/tasks/**
  - .agents/audit/**
  - .codex/tasks/**

rules:
  - id: retired-term
    summary: The "gh management" and "locked" names are retired in favour of workspace types
    help: |
      One flag used to say both that an environment cannot be edited and that it is
      a git clone, so mounted folders were offered pull requests. Say which kind of
      workspace is meant.

      `--fix` mends comments and prose, and `--unsafe-fixes` renames identifiers.
      Keys of saved data stay: upgrade the data with `driftvet migrate`. Code may
      still read an old key in a function that assigns the new name.
    no-fix-if-assigned-from: [gh management locked, env locked]
    terms:
      - {old: gh management mode, new: workspace type, saved-key: true}
      - {old: github management mode, new: workspace type}
      - {old: gh management target, new: workspace target, saved-key: true}
      - {old: gh management github, new: workspace cloned}
      - {old: gh management local, new: workspace mounted}
      - {old: gh management none, new: workspace none}
      - old: gh management locked
        note: delete it, or call it env_locked and let it gate only editing
        saved-key: true
        migrates-to: [workspace type, env locked]
      - {old: git locked, new: cloned workspace, new-prose: cloned, ambiguous: true}
      - {old: gh locked, new: cloned workspace, new-prose: cloned, ambiguous: true}
      - {old: github locked, new: cloned workspace, new-prose: cloned, ambiguous: true}
      - {old: folder locked, new: mounted workspace, new-prose: mounted, ambiguous: true}
    examples:
      bad:
        env.py: |
          def describe(env):
              """Says whether the environment is git-locked."""
              return env.gh_management_mode
      good:
        env.py: |
          def describe(env):
              """Says whether the environment is cloned."""
              return env.workspace_type

          def load(env, saved):
              env.workspace_target = saved.get("gh_management_target", "")

  - id: retired-shorthand
    summary: Loose names for a workspace's type, next to the old or the new ones
    help: |
      Each of these can mean something else, so it is reported only in a file that
      speaks of workspace types, and is never fixed for you. If it means the kind
      of workspace, write `workspace_type`, `workspace_target`, "cloned" or "mounted".
    severity: warning
    when: [{rule: retired-term}, workspace type, workspace target]
    yields-to: [{rule: retired-term}]
    terms:
      - {old: gh mode, note: &type say "workspace type"}
      - {old: management mode, note: *type}
      - {old: gh target, note: say "workspace target"}
      - {old: github mode, note: &cloned say "cloned"}
      - {old: github managed, note: *cloned}
      - {old: local mode, note: &mounted say "mounted"}
      - {old: folder managed, note: *mounted}
      - {old: locked env, note: &either 'say "cloned" or "mounted", unless editing is what is locked'}
      - {old: locked environment, note: *either}
      - {old: locked repo, note: *either}
      - {old: locked workdir, note: *either}
      - {old: github management, note: &workspace speak of the workspace}
      - {old: git management, note: *workspace}
      - {old: gh management browse, note: *workspace}
      - {old: gh management controls, note: *workspace}
      - {old: gh management folder, note: *workspace}
    examples:
      bad:
        form.py: |
          gh_mode = env.workspace_type
      good:
        form.py: |
          kind = env.workspace_type
        router.py: |
          management_mode = "ssh"
