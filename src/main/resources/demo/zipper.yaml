tables:
  account:
    key: [acid]
    schema: account.avsc
    date-column: curdt
    target: account_hs
