paths:
  .github/workflows/{review,replies}.yml:
    # GitHub has had these since April 2026.
    ignore: ['property "workflow_(repository|sha)" is not defined']
