# Needs tensorflow 1.15. Bags are split so that no step sees more than 100 sentences.
import numpy as np
import tensorflow as tf

rng = np.random.RandomState(0)
sizes = list(rng.randint(1, 12, 120))
sizes[70] = 2500
bags = [[rng.randint(1, 5000, rng.randint(10, 61)) for _ in range(n)] for n in sizes]
bags = [bag[i : i + 100] for bag in bags for i in range(0, len(bag), 100)]

words = tf.placeholder(tf.int32, [None, None])
lengths = tf.placeholder(tf.int32, [None])
embedded = tf.nn.embedding_lookup(tf.get_variable("embedding", [5000, 50]), words)
_, states = tf.nn.bidirectional_dynamic_rnn(
    tf.nn.rnn_cell.GRUCell(64), tf.nn.rnn_cell.GRUCell(64), embedded, lengths, dtype=tf.float32
)
logits = tf.layers.dense(tf.reduce_mean(tf.concat(states, 1), 0, keepdims=True), 5)
loss = tf.losses.sparse_softmax_cross_entropy([1], logits)
train = tf.train.AdamOptimizer().minimize(loss)

with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    for step, bag in enumerate(2 * bags):  # batch size 1: one bag per step
        padded = tf.keras.preprocessing.sequence.pad_sequences(bag, padding="post")
        value, _ = session.run([loss, train], {words: padded, lengths: [len(s) for s in bag]})
        print("step %d loss %.4f" % (step, value), flush=True)
