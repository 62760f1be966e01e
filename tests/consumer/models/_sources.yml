sources:
  - name: gharchive
    schema: nowhere
    tables:
      - name: events

  - name: shop
    schema: analytics
    tables:
      - name: landing_pages
        columns:
          - {name: url, data_type: string}
