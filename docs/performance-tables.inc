.. Written by the benchmark.

Measured on 2 cores of an AMD EPYC (family 26, L3 32 MiB), Linux, CPython 3.11.7, C++ compiler 12.2.0.

File sizes
----------

===============  =======  =========  ======================  =============  =======
Work             Data     fanograms  Peer                    Ratio (range)  Target
===============  =======  =========  ======================  =============  =======
counts only      english  29.5 MB    tongrams trie 32.4 MB   1.1x           30 MB
counts only      is2019   38.1 MB    tongrams trie 40.8 MB   1.07x          38.5 MB
counts only      is2019   38.1 MB    Icegrams 43.1 MB        1.13x          38.5 MB
counts only      is2026   189.6 MB   tongrams trie 203.0 MB  1.07x          190 MB
counts only      is2026   189.6 MB   Icegrams 224.6 MB       1.18x          190 MB
with Kneser-Ney  english  32.0 MB    KenLM trie 147.6 MB     4.61x          33 MB
===============  =======  =========  ======================  =============  =======

The C interface, strings in
---------------------------

=========================  =======  =========  ======================  ====================  ======
Work                       Data     fanograms  Peer                    Ratio (range)         Target
=========================  =======  =========  ======================  ====================  ======
single, uniform            alice    146 ns     tongrams trie 358 ns    2.45x (2.44-2.49)
batch, uniform             alice    122 ns     tongrams trie 358 ns    2.94x (2.92-2.96)
single, by count           alice    146 ns     tongrams trie 360 ns    2.47x (2.44-2.47)
batch, by count            alice    124 ns     tongrams trie 360 ns    2.91x (2.77-3)
single, uniform            english  591 ns     tongrams trie 1,710 ns  2.97x (2.46-3.09)
batch, uniform             english  247 ns     tongrams trie 1,710 ns  7.09x (5.97-8.35)
single, by count           english  508 ns     tongrams trie 1,334 ns  2.58x (2.45-3.05)
batch, by count            english  212 ns     tongrams trie 1,334 ns  6.22x (5.32-7.08)
single, running text       english  238 ns     tongrams trie 689 ns    3.04x (2.81-3.35)
batch, running text        english  159 ns     tongrams trie 689 ns    4.42x (4.26-4.97)
single, uniform            is2019   668 ns     tongrams trie 2,015 ns  3.01x (2.75-3.27)     2x
batch, uniform             is2019   246 ns     tongrams trie 2,015 ns  8.08x (6.84-8.6)      4x
single, by count           is2019   587 ns     tongrams trie 1,680 ns  2.94x (2.75-3.06)     2x
batch, by count            is2019   224 ns     tongrams trie 1,680 ns  7.49x (7.19-8.07)     4x
single, unigrams           is2019   70.7 ns    tongrams trie 102 ns    1.45x (1.38-1.53)
batch, unigrams            is2019   38.4 ns    tongrams trie 102 ns    2.64x (1.96-2.7)
single, bigrams            is2019   240 ns     tongrams trie 527 ns    2.13x (1.82-2.43)
batch, bigrams             is2019   113 ns     tongrams trie 527 ns    4.68x (3.79-4.88)
single, misses             is2019   730 ns     our hits 741 ns         1.04x (1.01-1.12)     1x
single, unknown words      is2019   577 ns     our hits 710 ns         1.24x (1.1-1.29)      1x
single, uniform, portable  is2019   807 ns     tongrams trie 2,097 ns  2.61x (2.46-2.77)
batch, uniform, portable   is2019   401 ns     tongrams trie 2,097 ns  5.22x (5.12-5.43)
single, uniform            is2019   659 ns     tongrams hash 494 ns    0.711x (0.649-0.789)
memory                     is2019   38.1 MB    tongrams hash 193.6 MB  5.09x
single, uniform            is2026   1,058 ns   tongrams trie 3,167 ns  2.88x (2.65-3.07)     2x
batch, uniform             is2026   335 ns     tongrams trie 3,167 ns  9.27x (8.38-9.59)     4x
single, by count           is2026   772 ns     tongrams trie 2,317 ns  3.03x (2.9-3.12)      2x
batch, by count            is2026   266 ns     tongrams trie 2,317 ns  8.85x (8.26-9.08)     4x
single, unigrams           is2026   83.6 ns    tongrams trie 127 ns    1.59x (1.47-1.65)
batch, unigrams            is2026   41.7 ns    tongrams trie 127 ns    3.07x (2.99-3.18)
single, bigrams            is2026   356 ns     tongrams trie 788 ns    2.2x (1.91-2.83)
batch, bigrams             is2026   143 ns     tongrams trie 788 ns    5.51x (4.7-6.19)
single, misses             is2026   1,129 ns   our hits 1,085 ns       0.947x (0.843-1.13)   1x
single, unknown words      is2026   1,041 ns   our hits 1,213 ns       1.16x (1.11-1.2)      1x
single, uniform, portable  is2026   1,250 ns   tongrams trie 3,373 ns  2.56x (2.42-2.78)
batch, uniform, portable   is2026   516 ns     tongrams trie 3,373 ns  6.43x (5.78-6.81)
=========================  =======  =========  ======================  ====================  ======

Calls from Python
-----------------

========================  =======  =========  ===========================  ====================  ======
Work                      Data     fanograms  Peer                         Ratio (range)         Target
========================  =======  =========  ===========================  ====================  ======
freq, uniform             is2019   1,145 ns   Icegrams 17,596 ns           15.1x (14-16.1)       20x
logprob, uniform          is2019   1,177 ns   Icegrams 22,329 ns           19x (18.6-19.1)       25x
freq_batch, uniform       is2019   408 ns     Icegrams 17,562 ns           43.1x (42.6-43.3)     40x
freq, by count            is2019   958 ns     Icegrams 17,603 ns           18.4x (17.8-19.4)     20x
logprob, by count         is2019   925 ns     Icegrams 22,897 ns           24.2x (22.1-24.7)     25x
freq_batch, by count      is2019   412 ns     Icegrams 19,661 ns           47.5x (47.2-47.7)     40x
freq, misses              is2019   1,369 ns   Icegrams 18,100 ns           13.2x (12.7-13.5)
logprob, misses           is2019   1,461 ns   Icegrams 29,164 ns           20x (19.7-20.2)
freq, unknown words       is2019   1,130 ns   Icegrams 6,281 ns            5.56x (4.52-5.7)
logprob, unknown words    is2019   1,237 ns   Icegrams 12,250 ns           9.91x (9.7-10)
freq, bigrams             is2019   693 ns     Icegrams 9,858 ns            14.2x (13.8-14.4)
logprob, bigrams          is2019   694 ns     Icegrams 10,786 ns           15.6x (15.3-16.2)
freq, unigrams            is2019   425 ns     Icegrams 3,174 ns            7.47x (7.32-7.66)
logprob, unigrams         is2019   424 ns     Icegrams 3,293 ns            7.78x (7.74-7.86)
succ(10) after two words  is2019   4.63 µs    Icegrams 208 µs              44.9x (44.5-45.3)     40x
succ(10) after one word   is2019   4.1 µs     Icegrams 4,949 µs            1,202x (1,199-1,250)  300x
freq_batch, two threads   is2019   234 ns     one thread 425 ns            1.84x (1.78-1.91)
freq_ids, two threads     is2019   90.2 ns    one thread 180 ns            1.99x (1.97-2.17)
freq, uniform             is2026   1,533 ns   Icegrams 28,891 ns           18.7x (18.3-19.5)     20x
logprob, uniform          is2026   1,536 ns   Icegrams 37,384 ns           24.3x (23.8-25.2)     25x
freq_batch, uniform       is2026   519 ns     Icegrams 28,619 ns           56x (54.2-56.1)       40x
freq, by count            is2026   1,293 ns   Icegrams 31,223 ns           24.3x (23.6-24.7)     20x
logprob, by count         is2026   1,290 ns   Icegrams 41,705 ns           32.3x (31.8-32.5)     25x
freq_batch, by count      is2026   456 ns     Icegrams 31,130 ns           68.1x (68-69.1)       40x
freq, misses              is2026   1,599 ns   Icegrams 28,489 ns           17.8x (17.1-18.2)
logprob, misses           is2026   1,719 ns   Icegrams 47,689 ns           27.6x (27.4-28.1)
freq, unknown words       is2026   1,532 ns   Icegrams 7,548 ns            4.91x (4.81-5.12)
logprob, unknown words    is2026   1,580 ns   Icegrams 16,573 ns           10.5x (10.3-10.5)
freq, bigrams             is2026   787 ns     Icegrams 15,716 ns           20x (19.5-20.1)
logprob, bigrams          is2026   844 ns     Icegrams 16,887 ns           20x (19.7-20.5)
freq, unigrams            is2026   449 ns     Icegrams 3,412 ns            7.87x (7.37-7.99)
logprob, unigrams         is2026   435 ns     Icegrams 3,510 ns            8.09x (7.97-8.12)
succ(10) after two words  is2026   5.18 µs    Icegrams 493 µs              95.3x (94.8-95.8)     40x
succ(10) after one word   is2026   4.29 µs    Icegrams 14,117 µs           3,255x (3,176-3,310)  300x
freq_batch, two threads   is2026   247 ns     one thread 499 ns            2.02x (1.59-2.08)
freq_ids, two threads     is2026   112 ns     one thread 237 ns            2.11x (1.85-2.17)
freq, uniform             alice    481 ns     dict 189 ns                  0.392x (0.376-0.396)
memory                    alice    0.2 MB     dict of trigrams 3.1 MB      16.9x
freq, uniform             english  975 ns     dict 1,207 ns                1.23x (1.21-1.29)
memory                    english  29.5 MB    dict of trigrams 1,066.3 MB  36.1x
freq, uniform             is2019   1,197 ns   dict 1,469 ns                1.19x (1.1-1.28)
memory                    is2019   38.1 MB    dict of trigrams 1,603.3 MB  42.1x
========================  =======  =========  ===========================  ====================  ======

Opening and start-up
--------------------

=====================================  ======  =========  ============================  ====================  ======
Work                                   Data    fanograms  Peer                          Ratio (range)         Target
=====================================  ======  =========  ============================  ====================  ======
first open in a process                is2026  0.123 ms   Icegrams 5.27 ms              43x (29.9-55.7)       10x
private memory                         is2026  0.0 MB     Icegrams 2.3 MB                                     2 MB
open and first query, file cached      is2026  0.211 ms   Icegrams 5.33 ms              24.9x (22.9-28.7)
open and first query, file not cached  is2026  6.63 ms    Icegrams 11.7 ms              1.76x (1.61-2.01)
the freq command                       is2026  40.8 ms    empty Python program 13.6 ms  0.335x (0.205-0.415)
=====================================  ======  =========  ============================  ====================  ======

Building
--------

=======================  =======  ==========  ========================  ====================  ======
Work                     Data     fanograms   Peer                      Ratio (range)         Target
=======================  =======  ==========  ========================  ====================  ======
tokens, with Kneser-Ney  english  2.57 s      KenLM 22.6 s              8.82x (7.18-8.84)     4x
its peak memory          english  288.4 MB    KenLM 494.2 MB            1.71x (1.71-1.76)     1x
tokens, counts only      english  2.28 s      KenLM 22.6 s              9.92x (8.92-10)       5x
its peak memory          english  286.8 MB    KenLM 494.2 MB            1.72x (1.71-1.75)     1x
text, 111 MB             english  2.44 s      our tokens 2.34 s         0.959x (0.892-0.972)  0.67x
jsonl, 114 MB            english  2.6 s       our tokens 2.08 s         0.776x (0.77-0.835)
counts, 286 MB           english  4.25 s      our tokens 2.27 s         0.528x (0.519-0.578)
counts-first, 286 MB     english  5.08 s      our tokens 2.58 s         0.509x (0.475-0.524)
google-books, 397 MB     english  5.74 s      our tokens 2.48 s         0.432x (0.41-0.508)
icegrams                 is2026   20.2 s      tongrams trie 75.3 s      3.73x                 1x
its peak memory          is2026   1,064.4 MB  tongrams trie 1,417.2 MB  1.33x
=======================  =======  ==========  ========================  ====================  ======

Kneser-Ney from Python
----------------------

=======================================  =======  =========  ====================  ======================  ======
Work                                     Data     fanograms  Peer                  Ratio (range)           Target
=======================================  =======  =========  ====================  ======================  ======
score, unseen text                       english  204 ns     KenLM trie 538 ns     2.64x (2.54-2.65)       2x
score_batch, unseen text                 english  154 ns     KenLM probing 219 ns  1.4x (1.37-1.48)        1.2x
score_batch of word lists, unseen text   english  168 ns     KenLM probing 205 ns  1.22x (1.16-1.23)
score, corpus lines                      english  272 ns     KenLM trie 708 ns     2.63x (2.57-2.64)       2x
score_batch, corpus lines                english  208 ns     KenLM probing 221 ns  1.06x (1.05-1.1)        1.2x
score_batch of word lists, corpus lines  english  231 ns     KenLM probing 223 ns  0.965x (0.934-0.98)
succ(10), median                         english  7,972 ns   our logprob 1,704 ns  0.214x (0.212-0.217)    0.05x
succ(10), 99th percentile                english  19,298 ns  our logprob 1,704 ns  0.0883x (0.086-0.0895)
=======================================  =======  =========  ====================  ======================  ======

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
classify, a fifth for Austen      Gutenberg     99.69 %                                         95 %
classify, a fifth for Chesterton  Gutenberg     100.00 %                                        95 %
classify, [UNK] for Austen        Gutenberg     99.69 %                                         95 %
classify, [UNK] for Chesterton    Gutenberg     99.69 %                                         95 %
classify, positive or negative    film reviews  83.25 %
================================  ============  =========  ====================  =============  ======

Sentence ends on which we and Punkt agree (F1)
----------------------------------------------

=========  =======  =========  ====  =============  ======
Work       Data     fanograms  Peer  Ratio (range)  Target
=========  =======  =========  ====  =============  ======
Gutenberg  english  90.03 %
Europarl   english  99.60 %
Europarl   german   99.73 %
Europarl   french   99.70 %
Europarl   spanish  98.61 %
Europarl   italian  99.89 %
Europarl   dutch    99.77 %
Europarl   swedish  99.16 %
Europarl   finnish  99.58 %
UDHR       english  100.00 %
UDHR       german   100.00 %
UDHR       french   100.00 %
UDHR       spanish  100.00 %
UDHR       italian  100.00 %
UDHR       dutch    100.00 %
UDHR       swedish  100.00 %
UDHR       finnish  100.00 %
=========  =======  =========  ====  =============  ======

Predictive typing
-----------------

================================  ============  =========  ================  =============  ======
Work                              Data          fanograms  Peer              Ratio (range)  Target
================================  ============  =========  ================  =============  ======
keystrokes saved, no learning     Brown         51.51 %    presage 50.96 %                  51.2 %
suggest, no learning              Brown         16.4 µs    presage 4,343 µs  265x           150x
keystrokes saved, learning        Brown         54.82 %    presage 52.55 %                  55 %
suggest, learning                 Brown         31.4 µs    presage 5,855 µs  186x           150x
gain from learning, from line 7   Brown         3.35 %                                      3 %
gain from learning, from line 13  Brown         3.50 %                                      3 %
keystrokes saved, no learning     Brown, cased  46.93 %
keystrokes saved, learning        Brown, cased  50.17 %
keystrokes saved, no learning     German        56.99 %
keystrokes saved, learning        German        58.01 %
suggest, 99th percentile          is2026        86.3 µs    our median 27 µs  0.313x         0.05x
================================  ============  =========  ================  =============  ======

Spelling correction
-------------------

================================  ==============  =========  ==================  =============  ======
Work                              Data            fanograms  Peer                Ratio (range)  Target
================================  ==============  =========  ==================  =============  ======
slips, words left wrong           English         2.57 %     JamSpell 3.51 %                    2.6 %
slips, right words broken         English         0.44 %     JamSpell 0.77 %                    0.6 %
slips, time for a word            English         15.1 µs    JamSpell 137 µs     9.06x          10x
right at confidence up to 0.5     English         29.51 %    claimed 27.26 %
right at confidence up to 0.7     English         61.64 %    claimed 59.75 %
right at confidence up to 0.9     English         79.05 %    claimed 81.36 %
right at confidence up to 0.99    English         91.95 %    claimed 96.04 %
right at confidence up to 1       English         98.16 %    claimed 99.89 %
misspellings, words left wrong    English         1.10 %     JamSpell 1.55 %                    1.0 %
misspellings, right words broken  English         0.55 %     JamSpell 0.85 %
misspellings, time for a word     English         10 µs      JamSpell 125 µs     12.5x
slips, words left wrong           English, cased  2.75 %     symspellpy 5.26 %
slips, right words broken         English, cased  0.30 %     symspellpy 1.09 %
slips, time for a word            English, cased  22.1 µs    symspellpy 13.9 µs  0.627x
slips, words left wrong           German, cased   3.63 %     symspellpy 4.44 %
slips, right words broken         German, cased   0.88 %     symspellpy 1.92 %
slips, time for a word            German, cased   17.3 µs    symspellpy 9.01 µs  0.52x
================================  ==============  =========  ==================  =============  ======
