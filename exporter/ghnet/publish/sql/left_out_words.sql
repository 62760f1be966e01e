-- The words of `leave_out` that match a file.
{{ part('publish/sql/parts/left_out_files', wanted='word') }}
