# Every stage in about a minute, to try an installation or a work pool. The model has random weights and the
# summaries are first sentences, so the scores mean nothing.
seeds: [0]
systems: [jads-var, jads-k, jads-pre-var, untrained, two-step, two-step-jads-var, k-means, aspects, ceiling]
data:
  name: demo
  limit: 120
mix:
  k: [2, 3]
  article_tokens: 128
  summary_tokens: 16
  train_samples: 12
  validation_samples: 2
  test_samples: 2
model:
  name: tiny
  to_led: true
  positions: 512
  window: 32
pretrain:
  data:
    name: demo
    text: article
    summary: highlights
    limit: 60
  k: 2
  epochs: 1
  samples: 12
train:
  epochs: 1
  learning_rate: 1.0e-3
  batch: 2
  checkpoint_steps: 4
decoding:
  beams: 2
baseline:
  train_samples: 12
scoring:
  encoder: tiny
  layer: 2
