{{ config(materialized='view') }}

{{ monthly_series(ref('repositories'), with_bots=false) }}
