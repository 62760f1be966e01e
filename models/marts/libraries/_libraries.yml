version: 2

models:
  - name: schema_changes
    description: One row per commit, field of a stored class, and kind of change.
    data_tests:
      - is_key: {arguments: {columns: [revision_key, class_name, field_name, change]}}
    columns:
      - {name: repository, description: "`owner/name` on GitHub, else its folder's name, or its key if two have that name."}
      - {name: commit_sha, description: "The commit."}
      - {name: class_name, description: "After the commit. A nested one is `Outer.Inner`."}
      - {name: field_name, description: "The field."}
      - {name: change, description: "`added`, `removed`, `type`, `annotations`, `initializer` or `visibility`."}
      - {name: old_value, description: "What changed, as it was. For a removed field, its type."}
      - {name: new_value, description: "As it is now. For an added field, its type."}
      - {name: committed_at, description: "In UTC."}
      - {name: path, description: "The file."}
      - {name: file_change, description: "What became of the whole file: `added`, `modified`, `renamed` or `deleted`."}
      - {name: is_merge, description: "The commit has several parents."}
      - {name: is_mapped, description: "A library stored the class then. False before it took one up, or after it left."}
      - {name: file_key, description: "Identifies the file, through renames."}
      - {name: revision_key, description: "Joins to `file_revisions`."}

  - name: mined_repositories
    description: One row per repository that was mined, or could not be.
    data_tests:
      - is_key: {arguments: {columns: [project_key]}}
    columns:
      - {name: project_key, description: "The repository's address or path."}
      - {name: repository, description: "`owner/name` on GitHub, else its folder's name, or its key if two have that name."}
      - {name: github_name, description: "Its `owner/name`, if it is on GitHub."}
      - {name: outcome, description: "Of the last try: `mined`, `gone`, `empty`, `too_large`, `too_slow` or `failed`."}
      - {name: reason, description: "What went wrong."}
      - {name: head_sha, description: "Where the stored history ends. NULL if there is none."}
      - {name: is_shallow, description: "It was a shallow clone, whose first commit seems to add everything."}
      - {name: commits, description: "All that the head reaches."}
      - {name: authors, description: "Their different authors' addresses."}
      - {name: first_commit_at, description: "The earliest, in UTC."}
      - {name: last_commit_at, description: "The latest."}
      - {name: merge_commits, description: "The commits with several parents."}

  - name: file_revisions
    description: One row per commit and file that it changes, for files that ever held a library's term.
    data_tests:
      - is_key: {arguments: {columns: [revision_key]}}
    columns:
      - {name: revision_key, description: "Identifies the revision."}
      - {name: project_key, description: "The repository's address or path."}
      - {name: repository, description: "`owner/name` on GitHub, else its folder's name, or its key if two have that name."}
      - {name: file_key, description: "Identifies the file, through renames."}
      - {name: revision, description: "From 1 within the file. A commit comes after its parents."}
      - {name: commit_sha, description: "The commit."}
      - {name: committed_at, description: "In UTC."}
      - {name: is_merge, description: "The commit has several parents, and the file differs from all."}
      - {name: path, description: "The file."}
      - {name: file_change, description: "`added`, `modified`, `renamed` or `deleted`."}
      - {name: blob_sha, description: "Its content, in `landing_git_blobs`."}
      - {name: state, description: "`parsed`, `unparsed`, `too_large`, `deleted`, or `text` for another language. The traits are NULL unless it parsed."}
      - {name: is_at_head, description: "The head has this content here."}
      - {name: is_objectify, description: "It imports Objectify, or names one of its annotations in full."}
      - {name: is_morphia, description: "Likewise for Morphia."}
      - {name: is_entity, description: "It has a class with a library's entity annotation."}
      - {name: has_embedded, description: "It has a library's annotation with the role `embedded`."}
      - {name: has_lifecycle, description: "Likewise for `lifecycle`."}
      - {name: has_migration, description: "Likewise for `migration`."}

  - name: library_files
    description: One row per file that ever held a library's term.
    data_tests:
      - is_key: {arguments: {columns: [file_key]}}
    columns:
      - {name: file_key, description: "Identifies the file, through renames."}
      - {name: project_key, description: "The repository's address or path."}
      - {name: repository, description: "`owner/name` on GitHub, else its folder's name, or its key if two have that name."}
      - {name: path, description: "Its last."}
      - {name: commit_sha, description: "Of the head's revision, else the last."}
      - {name: blob_sha, description: "The head's content, else the last that could be read."}
      - {name: is_at_head, description: "It still exists."}
      - {name: revision_count, description: "How many it has, with its deletion."}
      - {name: unparsed_count, description: "How many could not be read as Java."}
      - {name: is_objectify, description: "Some revision imports Objectify, or names one of its annotations in full."}
      - {name: is_morphia, description: "Likewise for Morphia."}
      - {name: is_entity, description: "Some revision has a class with a library's entity annotation."}
      - {name: has_embedded, description: "Some revision has a library's annotation with the role `embedded`."}
      - {name: has_lifecycle, description: "Likewise for `lifecycle`."}
      - {name: has_migration, description: "Likewise for `migration`."}

  - name: library_projects
    description: One row per library and repository that has ever imported it.
    data_tests:
      - is_key: {arguments: {columns: [library, project_key]}}
    columns:
      - {name: library, description: "As in the `libraries` seed."}
      - {name: project_key, description: "The repository's address or path."}
      - {name: repository, description: "`owner/name` on GitHub, else its folder's name, or its key if two have that name."}
      - {name: is_user_now, description: "Its head has an entity of the library; or, outside Java, a file with its term."}
      - {name: is_user_ever, description: "Some commit has."}
      - {name: files, description: "How many have ever used the library."}
      - {name: entity_files, description: "How many have ever had an entity of it."}
      - {name: has_embedded, description: "It has ever had an annotation of the library's with this role."}
      - {name: has_lifecycle, description: "Likewise."}
      - {name: has_migration, description: "Likewise."}
      - {name: commits, description: "All that the head reaches."}
      - {name: authors, description: "Their different authors' addresses."}
      - {name: first_commit_at, description: "The earliest, in UTC."}
      - {name: last_commit_at, description: "The latest."}

  - name: field_changes
    description: One row per revision and field that it changes, before and after.
    data_tests:
      - is_key: {arguments: {columns: [revision_key, class_name, field_name]}}

unit_tests:
  - name: a_merge_changes_only_what_differs_from_all_its_parents
    model: field_changes
    given:
      - input: ref('int_java_classes')
        rows: []
      - input: ref('stg_git__revisions')
        rows: [{revision_key: r, file_key: f, blob_sha: merged, base_shas: left right, state: parsed}]
      - input: ref('int_schema_fields')
        rows:
          - {file_key: f, class_name: C, blob_sha: left, field_name: from_left, field_type: int}
          - {file_key: f, class_name: C, blob_sha: merged, field_name: from_left, field_type: int}
          - {file_key: f, class_name: C, blob_sha: left, field_name: dropped_on_right, field_type: int}
          - {file_key: f, class_name: C, blob_sha: left, field_name: dropped, field_type: int}
          - {file_key: f, class_name: C, blob_sha: right, field_name: dropped, field_type: int}
          - {file_key: f, class_name: C, blob_sha: right, field_name: retyped, field_type: int}
          - {file_key: f, class_name: C, blob_sha: merged, field_name: retyped, field_type: long}
          - {file_key: f, class_name: C, blob_sha: merged, field_name: fresh, field_type: int}
    expect:
      rows:
        - {field_name: dropped, is_added: false, is_removed: true, is_new_field_type: false}
        - {field_name: retyped, is_added: false, is_removed: false, is_new_field_type: true}
        - {field_name: fresh, is_added: true, is_removed: false, is_new_field_type: false}
