# The main experiment of Guo, Desai and Sengamedu (2024): LED on all of CNN/DailyMail, with and without
# pre-training on Wikipedia, against every two-step baseline. It trains 10 models for each of 3 seeds.
# The paper gives no optimizer, batch, fine-tuning epochs or decoding; those values are usual ones.
seeds: [0, 10, 42]
systems:
  - jads-k
  - jads-var
  - jads-pre-k
  - jads-pre-var
  - two-step
  - two-step-pre
  - two-step-jads-var
  - two-step-jads-k
  - k-means
  - aspects
  - ceiling
data:
  name: abisee/cnn_dailymail
  config: "3.0.0"
  text: article
  summary: highlights
mix:
  k: [2, 3, 4]
  selection: random
  order: cross-sample
  article_tokens: 1024
  summary_tokens: 128
model:
  name: allenai/led-base-16384
pretrain:
  data:
    # The paper's 20220301.en is built by a loading script, which `datasets` no longer runs.
    name: wikimedia/wikipedia
    config: 20231101.en
    text: text
    summary: title
  k: 4
  epochs: 4
train:
  epochs: 3
  learning_rate: 5.0e-5
  batch: 16
decoding:
  beams: 4
baseline:
  # On one sentence it equals the untuned LED's encoder, which would pad each to 1,024 tokens.
  untuned: facebook/bart-base
  min_topic_size: 10
  neighbours: 15
  mappings: [least, closest, longest, shortest]
