.. Written by the benchmark.

Measured on 2 cores of an AMD EPYC (family 26, L3 32 MiB), Linux, CPython 3.11.7, C++ compiler 12.2.0.

File sizes
----------

===========  =======  =========  ======================  =============  =======
Work         Data     fanograms  Peer                    Ratio (range)  Target
===========  =======  =========  ======================  =============  =======
counts only  english  29.6 MB    tongrams trie 32.4 MB   1.09x          30 MB
counts only  is2019   38.2 MB    tongrams trie 40.8 MB   1.07x          38.5 MB
counts only  is2019   38.2 MB    Icegrams 43.1 MB        1.13x          38.5 MB
counts only  is2026   189.8 MB   tongrams trie 203.0 MB  1.07x          190 MB
counts only  is2026   189.8 MB   Icegrams 224.6 MB       1.18x          190 MB
===========  =======  =========  ======================  =============  =======

The C interface, strings in
---------------------------

=========================  =======  =========  ======================  ===================  ======
Work                       Data     fanograms  Peer                    Ratio (range)        Target
=========================  =======  =========  ======================  ===================  ======
single, uniform            alice    140 ns     tongrams trie 357 ns    2.54x (2.53-2.61)
batch, uniform             alice    118 ns     tongrams trie 357 ns    3.03x (3.01-3.11)
single, by count           alice    141 ns     tongrams trie 356 ns    2.53x (2.51-2.59)
batch, by count            alice    118 ns     tongrams trie 356 ns    3.05x (2.98-3.13)
single, uniform            english  569 ns     tongrams trie 1,422 ns  2.53x (2.43-2.7)
batch, uniform             english  231 ns     tongrams trie 1,422 ns  6.18x (5.91-6.48)
single, by count           english  454 ns     tongrams trie 1,187 ns  2.58x (2.04-2.81)
batch, by count            english  204 ns     tongrams trie 1,187 ns  5.87x (5.26-6.23)
single, running text       english  218 ns     tongrams trie 610 ns    2.85x (2.56-3.06)
batch, running text        english  151 ns     tongrams trie 610 ns    4.06x (3.92-4.35)
single, uniform            is2019   508 ns     tongrams trie 1,123 ns  2.21x (2.05-2.63)    2x
batch, uniform             is2019   215 ns     tongrams trie 1,123 ns  5.23x (4.93-8.53)    4x
single, by count           is2019   515 ns     tongrams trie 1,287 ns  2.5x (2.08-2.6)      2x
batch, by count            is2019   193 ns     tongrams trie 1,287 ns  6.38x (5.47-6.86)    4x
single, unigrams           is2019   59.2 ns    tongrams trie 85.3 ns   1.44x (1.36-1.54)
batch, unigrams            is2019   32.1 ns    tongrams trie 85.3 ns   2.7x (2.45-2.9)
single, bigrams            is2019   148 ns     tongrams trie 291 ns    1.96x (1.79-2.43)
batch, bigrams             is2019   85.8 ns    tongrams trie 291 ns    3.45x (3.35-4.15)
single, misses             is2019   596 ns     our hits 667 ns         1.16x (0.943-1.21)   1x
single, unknown words      is2019   354 ns     our hits 606 ns         1.72x (1.49-2.09)    1x
single, uniform, portable  is2019   720 ns     tongrams trie 1,498 ns  2.08x (1.86-2.21)
batch, uniform, portable   is2019   354 ns     tongrams trie 1,498 ns  4.13x (4.04-4.73)
single, uniform            is2019   554 ns     tongrams hash 270 ns    0.489x (0.458-0.51)
memory                     is2019   38.2 MB    tongrams hash 193.6 MB  5.07x
single, uniform            is2026   948 ns     tongrams trie 2,426 ns  2.57x (2.5-2.89)     2x
batch, uniform             is2026   282 ns     tongrams trie 2,426 ns  8.55x (8.37-9.05)    4x
single, by count           is2026   690 ns     tongrams trie 1,862 ns  2.75x (2.36-3.01)    2x
batch, by count            is2026   237 ns     tongrams trie 1,862 ns  7.7x (6.99-9.44)     4x
single, unigrams           is2026   64.1 ns    tongrams trie 103 ns    1.65x (1.5-1.7)
batch, unigrams            is2026   34.7 ns    tongrams trie 103 ns    2.92x (2.82-3.02)
single, bigrams            is2026   228 ns     tongrams trie 501 ns    2.2x (2.05-2.54)
batch, bigrams             is2026   109 ns     tongrams trie 501 ns    4.67x (4.29-5.3)
single, misses             is2026   844 ns     our hits 917 ns         1.08x (0.93-1.28)    1x
single, unknown words      is2026   533 ns     our hits 968 ns         1.84x (1.45-2.2)     1x
single, uniform, portable  is2026   1,059 ns   tongrams trie 2,421 ns  2.23x (2.16-2.34)
batch, uniform, portable   is2026   412 ns     tongrams trie 2,421 ns  5.87x (5.57-6.26)
=========================  =======  =========  ======================  ===================  ======

Calls from Python
-----------------

========================  =======  =========  ===========================  ====================  ======
Work                      Data     fanograms  Peer                         Ratio (range)         Target
========================  =======  =========  ===========================  ====================  ======
freq, uniform             is2019   1,086 ns   Icegrams 16,930 ns           15.7x (15.4-16.3)     20x
logprob, uniform          is2019   1,109 ns   Icegrams 21,671 ns           19.2x (19-19.6)       25x
freq_batch, uniform       is2019   383 ns     Icegrams 16,662 ns           43.4x (42.4-44.5)     40x
freq, by count            is2019   728 ns     Icegrams 15,871 ns           21.7x (17.9-22.3)     20x
logprob, by count         is2019   748 ns     Icegrams 20,404 ns           27.3x (27.1-27.3)     25x
freq_batch, by count      is2019   343 ns     Icegrams 16,006 ns           46.3x (45.8-47.2)     40x
freq, misses              is2019   989 ns     Icegrams 15,870 ns           16.2x (15.6-19.3)
logprob, misses           is2019   1,105 ns   Icegrams 26,920 ns           24.4x (20.2-24.9)
freq, unknown words       is2019   826 ns     Icegrams 6,171 ns            7.35x (7.32-7.69)
logprob, unknown words    is2019   944 ns     Icegrams 11,460 ns           12.2x (11.8-12.5)
freq, bigrams             is2019   601 ns     Icegrams 9,285 ns            15.6x (15.2-15.6)
logprob, bigrams          is2019   600 ns     Icegrams 10,392 ns           16.9x (16.8-17.8)
freq, unigrams            is2019   375 ns     Icegrams 2,982 ns            7.95x (7.9-8)
logprob, unigrams         is2019   389 ns     Icegrams 3,120 ns            8.06x (7.81-8.14)
succ(10) after two words  is2019   4.43 µs    Icegrams 216 µs              48.8x (48-50.5)       40x
succ(10) after one word   is2019   3.76 µs    Icegrams 4,916 µs            1,300x (1,271-1,328)  300x
freq_batch, two threads   is2019   198 ns     one thread 386 ns            1.94x (1.88-1.97)
freq_ids, two threads     is2019   81.1 ns    one thread 158 ns            1.91x (1.88-1.98)
freq, uniform             is2026   1,316 ns   Icegrams 26,068 ns           19.8x (18.6-20.6)     20x
logprob, uniform          is2026   1,257 ns   Icegrams 33,686 ns           26.2x (25.2-27.4)     25x
freq_batch, uniform       is2026   438 ns     Icegrams 26,386 ns           59.4x (55.1-61.4)     40x
freq, by count            is2026   1,063 ns   Icegrams 28,395 ns           27x (26.6-27.4)       20x
logprob, by count         is2026   1,079 ns   Icegrams 37,672 ns           34.9x (33.9-35.2)     25x
freq_batch, by count      is2026   384 ns     Icegrams 27,838 ns           72x (68.8-74.1)       40x
freq, misses              is2026   1,436 ns   Icegrams 27,097 ns           18.8x (18.6-20.1)
logprob, misses           is2026   1,488 ns   Icegrams 44,307 ns           29.7x (29.1-31.9)
freq, unknown words       is2026   1,059 ns   Icegrams 7,095 ns            6.6x (6.48-7)
logprob, unknown words    is2026   1,245 ns   Icegrams 15,746 ns           13x (12.2-14.1)
freq, bigrams             is2026   745 ns     Icegrams 15,737 ns           21x (20.4-22)
logprob, bigrams          is2026   753 ns     Icegrams 16,902 ns           22.5x (21.3-22.9)
freq, unigrams            is2026   407 ns     Icegrams 3,373 ns            8.32x (7.95-8.44)
logprob, unigrams         is2026   417 ns     Icegrams 3,568 ns            8.42x (8.22-8.74)
succ(10) after two words  is2026   4.78 µs    Icegrams 497 µs              103x (102-105)        40x
succ(10) after one word   is2026   4.16 µs    Icegrams 14,542 µs           3,503x (3,467-3,559)  300x
freq_batch, two threads   is2026   231 ns     one thread 452 ns            1.95x (1.83-2.05)
freq_ids, two threads     is2026   101 ns     one thread 207 ns            2.04x (1.96-2.17)
freq, uniform             alice    453 ns     dict 160 ns                  0.354x (0.331-0.384)
memory                    alice    0.2 MB     dict of trigrams 3.1 MB      16.8x
freq, uniform             english  921 ns     dict 1,008 ns                1.09x (1-1.19)
memory                    english  29.6 MB    dict of trigrams 1,066.3 MB  36x
freq, uniform             is2019   1,042 ns   dict 1,170 ns                1.11x (0.98-1.18)
memory                    is2019   38.2 MB    dict of trigrams 1,603.3 MB  42x
========================  =======  =========  ===========================  ====================  ======

Opening and start-up
--------------------

=====================================  ======  =========  ===========================  ====================  ======
Work                                   Data    fanograms  Peer                         Ratio (range)         Target
=====================================  ======  =========  ===========================  ====================  ======
first open in a process                is2026  0.0859 ms  Icegrams 4.86 ms             55.4x (28.6-59.8)     10x
private memory                         is2026  0.0 MB     Icegrams 2.3 MB              565x (565-566)        2 MB
open and first query, file cached      is2026  0.108 ms   Icegrams 4.89 ms             45.9x (45.2-50.5)
open and first query, file not cached  is2026  4.16 ms    Icegrams 10.5 ms             2.47x (2.35-3.97)
the freq command                       is2026  28.5 ms    empty Python program 8.3 ms  0.289x (0.234-0.325)
=====================================  ======  =========  ===========================  ====================  ======

Building
--------

=====================  =======  ==========  ========================  =================  ======
Work                   Data     fanograms   Peer                      Ratio (range)      Target
=====================  =======  ==========  ========================  =================  ======
tokens                 english  1.93 s      KenLM 20.1 s              10.5x (9.12-11.1)  5x
tokens, peak memory    english  288.6 MB    KenLM 494.2 MB            1.71x (1.66-1.72)
icegrams               is2026   14.5 s      tongrams trie 70.3 s      4.86x              1x
icegrams, peak memory  is2026   1,062.5 MB  tongrams trie 1,417.1 MB  1.33x
=====================  =======  ==========  ========================  =================  ======

Kneser-Ney from Python
----------------------

=======================================  =======  =========  ====================  =======================  ======
Work                                     Data     fanograms  Peer                  Ratio (range)            Target
=======================================  =======  =========  ====================  =======================  ======
score, unseen text                       english  160 ns     KenLM trie 356 ns     2.23x (2.18-2.54)        2x
score_batch, unseen text                 english  133 ns     KenLM probing 160 ns  1.2x (1.19-1.24)         1.2x
score_batch of word lists, unseen text   english  149 ns     KenLM probing 162 ns  1.07x (1.06-1.09)
score, corpus lines                      english  221 ns     KenLM trie 537 ns     2.39x (2.34-2.53)        2x
score_batch, corpus lines                english  183 ns     KenLM probing 177 ns  0.965x (0.926-1.03)      1.2x
score_batch of word lists, corpus lines  english  190 ns     KenLM probing 163 ns  0.855x (0.832-0.863)
succ(10), median                         english  7,031 ns   our logprob 1,339 ns  0.192x (0.189-0.205)     0.05x
succ(10), 99th percentile                english  15,653 ns  our logprob 1,339 ns  0.0859x (0.0852-0.0901)
=======================================  =======  =========  ====================  =======================  ======

Perplexity and classification
-----------------------------

================================  ============  =========  ====================  =============  ======
Work                              Data          fanograms  Peer                  Ratio (range)  Target
================================  ============  =========  ====================  =============  ======
perplexity, order 3               Brown         415.867    KenLM 415.867                        equal
perplexity, order 5               Brown         412.308    KenLM 412.308                        equal
perplexity, order 3, min_count 2  Brown         445.798    KenLM 445.798                        equal
perplexity, order 5, min_count 3  Brown         475.702    KenLM 475.702                        equal
known words, mixed with Brown     alice         101.341    added counts 152.764
classify, equal texts             Gutenberg     99.69 %                                         95 %
classify, a fifth for Austen      Gutenberg     89.94 %                                         95 %
classify, a fifth for Chesterton  Gutenberg     100.00 %                                        95 %
classify, [UNK] for Austen        Gutenberg     99.69 %                                         95 %
classify, [UNK] for Chesterton    Gutenberg     99.69 %                                         95 %
classify, positive or negative    film reviews  82.75 %
================================  ============  =========  ====================  =============  ======
