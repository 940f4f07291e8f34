# A daily edition on the last two weeks. `conspectus serve` reads this unless --config names another file.
nightly:
  window: 14
  cron: "0 5 * * *"
  timezone: UTC
  max_quiet_days: 3
  max_rejected_share: 0.5
