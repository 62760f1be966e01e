{{ config(materialized='view') }}

{{ monthly_series(ref('repositories'), ref('coverage_spans'), with_bots=false) }}
