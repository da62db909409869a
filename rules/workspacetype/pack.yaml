name: workspace-type
summary: A workspace is cloned, mounted or none; "locked" only says whether it can be edited

# Other projects lock folders too. Unless it is named, the pack waits for one of its own names.
signs:
  terms: [gh management, gh locked, is git locked, workspace cloned, workspace mounted]
  not-needed-for: [git locked, git-locked]

# Records of past work keep the words of their time.
exclude:
  - .agents/tasks/**
  - .agents/audit/**
  - .codex/tasks/**
  - "**/{changelog.d,.changeset}/**"
  # So do the originals that migrate keeps.
  - "**/*.json.{bak,bak.*}"

rules:
  - id: retired-term
    summary: The "gh management" and "locked" names are retired in favour of workspace types
    help: |
      One flag used to say both that an environment cannot be edited and that it is
      a git clone, so mounted folders were offered pull requests. Say which kind of
      workspace is meant.

      `--fix` mends comments and prose, and `--unsafe-fixes` renames identifiers.
      Keys of saved data stay: upgrade the data with `driftvet migrate`. Code may
      still read an old key in a function that assigns the new name, but once the
      new key is written anywhere, that function must read the new key too.
    no-fix-if-assigned-from: [gh management locked, env locked]
    terms:
      - old: gh management mode
        new: workspace type
        saved-key: true
        read-note: turn its "github" into "cloned" and its "local" into "mounted"
      - {old: github management mode, new: workspace type}
      - {old: gh management target, new: workspace target, saved-key: true}
      - {old: gh management github, new: workspace cloned}
      - {old: gh management local, new: workspace mounted}
      - {old: gh management none, new: workspace none}
      - old: gh management locked
        note: remove it, or rename it env_locked and use it only to stop editing
        saved-key: true
        migrates-to: [env locked, workspace type]
        # migrate leaves it on a saved environment.
        stays-in-data: true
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

  - id: retired-constant
    summary: No constant is named GH_MANAGEMENT_*
    help: |
      The three values are WORKSPACE_CLONED, WORKSPACE_MOUNTED and WORKSPACE_NONE. Any
      other constant of the old family needs a name that speaks of the workspace.
    # The other rules search for these words anyway, so this one adds no search of its own.
    when: gh management
    exclude: ["**/{CHANGELOG,CHANGES,HISTORY,NEWS}*"]
    text:
      - forbid: '\w*GH_MANAGEMENT_[A-Z0-9]\w*'
        # retired-term reports these, with their new names.
        except: 'GH_MANAGEMENT_(MODE|TARGET|GITHUB|LOCAL|NONE|LOCKED)S?(\b|_)'
        note: name it WORKSPACE_*, or remove it
    examples:
      bad:
        model.py: |
          GH_MANAGEMENT_DEFAULT = "none"
      good:
        model.py: |
          WORKSPACE_DEFAULT = "none"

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

  - id: stale-value
    summary: A workspace type is cloned, mounted or none
    help: |
      Renaming the key leaves its old values behind, and a comparison with one of
      them is never true again. Use the new value, and run `driftvet migrate` on
      the environments and tasks that are saved with the old one.
    # Other projects have a workspace_type too, with values of their own.
    auto-when: [{rule: retired-term}, workspace cloned, workspace mounted, is cloned workspace, is mounted workspace]
    values:
      - name: workspace type
        allow: [cloned, mounted, none]
        renamed: {github: cloned, git: cloned, local: mounted, folder: mounted}
        flags: [cloned workspace, mounted workspace]
      - name: workspace cloned
        allow: [cloned]
        renamed: {github: cloned, git: cloned}
      - name: workspace mounted
        allow: [mounted]
        renamed: {local: mounted, folder: mounted}
    examples:
      bad:
        model.py: |
          WORKSPACE_CLONED = "cloned"

          def has_remote(env):
              return env.workspace_type == "github"
      good:
        model.py: |
          WORKSPACE_CLONED = "cloned"

          def has_remote(env):
              return env.workspace_type == WORKSPACE_CLONED

  - id: locked-flag-copied
    summary: An environment's locked flag is not copied to a task
    help: |
      The flag says that an environment cannot be edited. A task has nothing to
      edit, so on a task it ends up being read as "this is a git clone", which a
      locked mounted folder is not. Copy the workspace type.
    guard:
      flag: &locked [gh management locked, env locked]
      no-copy: {from: [env, environment], to: [task]}
      advice: the flag only stops editing, so give the task the workspace type
    examples:
      bad:
        start.py: |
          def start(env, task):
              task.env_locked = env.env_locked
      good:
        start.py: |
          def start(env, task):
              task.workspace_type = env.workspace_type

  - id: locked-gates-git
    summary: The locked flag does not decide git or pull-request behaviour
    help: |
      A mounted folder can be locked too, so what the flag lets through includes
      workspaces with no remote to push to. Ask whether the workspace is cloned.
      The flag may still narrow that test, joined to it by `and`.
    guard:
      flag: *locked
      test: &cloned
        - name: [workspace type, gh mode]
          equals: cloned
          constant: [workspace cloned, workspace type cloned]
        - name: [gh management mode, github management mode, gh mode]
          equals: github
          constant: gh management github
        - name: requires git metadata
      no-decision:
        functions: [pr, pull request, review, git metadata]
        calls: [set visible, set enabled]
        controls: [pr, pull request, base branch]
        assignments:
          [gh repo, repo controls, base branch visible, show base branch, is cloned,
           cloned env, cloned environment, cloned workspace, mounted workspace]
        choices: workspace type
      advice: a mounted folder can be locked too, so test that the workspace type is "cloned"
    examples:
      bad:
        menu.py: |
          def sync_review_menu(task, button):
              button.setVisible(task.env_locked)
      good:
        menu.py: |
          def sync_review_menu(task, button):
              button.setVisible(task.workspace_type == "cloned")

  - id: mounted-gets-pr
    summary: Pull-request controls and git metadata are not decided by a test that a mounted workspace passes
    help: |
      "Has a workspace" is true of a mounted folder too, which has no remote to push
      to and never gets a pull request. Test for "cloned" itself.
    severity: warning
    guard:
      test:
        - {name: workspace type, equals: cloned, constant: workspace cloned}
        - {name: requires git metadata}
      rival: {equals: mounted, constant: workspace mounted}
      no-decision:
        functions: [pr, pull request, review, git metadata]
        calls: [set visible, set enabled]
        controls: [pr, pull request, base branch]
        assignments: [gh repo, repo controls visible, can pr, can create pr, show pr, git metadata]
      advice: only a clone has a pull request, so test that the workspace type is "cloned"
    examples:
      bad:
        menu.py: |
          def sync_review_menu(task, button):
              button.setVisible(task.workspace_type != WORKSPACE_NONE)
      good:
        menu.py: |
          def sync_review_menu(task, button):
              button.setVisible(task.workspace_type == WORKSPACE_CLONED)

  - id: unguarded-pr
    summary: Only a cloned workspace reaches the pull-request code
    help: |
      In a mounted folder this code would commit and push the user's own files.
      Put it inside an `if` that proves the workspace is cloned, or return first
      when it is not.
    severity: warning
    guard:
      test: *cloned
      needs-test: [commit push and pr, finalize gh management worker]
      advice: a mounted folder can reach it, so first test that the workspace type is "cloned"
    examples:
      bad:
        finish.py: |
          def finish(task):
              if task.branch:
                  commit_push_and_pr(task)
      good:
        finish.py: |
          def finish(task):
              if task.workspace_type != "cloned":
                  return
              commit_push_and_pr(task)

migrate:
  lists: [environments, tasks]
  records:
    - name: task
      id: task_id
      parent: {record: environment, key: environment_id}
      # An environment keeps its flag: the application still reads it there.
      drop: gh_management_locked
    - name: environment
      id: [env_id, id]
  keys:
    - old: gh_management_mode
      new: workspace_type
      values: {github: cloned, local: mounted, none: none}
      default: none
    - old: gh_management_target
      new: workspace_target
