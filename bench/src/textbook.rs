//! Coin rows by the methods that fusion replaces.

/// The coins of the benchmarks' row number `j`.
fn row(length: i64, j: i64) -> Vec<i64> {
    (0..length).map(|i| (7 * i * i + 3 * i * j + j) % 1009 - 300).collect()
}

/// The same rows, in the language.
pub fn source(rows: usize, length: usize) -> String {
    format!(
        "margin(sum(coins([(7*i*i + 3*i*j + j) % 1009 - 300 for i in range({length})]) for j in range({rows})))"
    )
}

/// The margin of every interval of one row, shortest first.
pub fn quadratic_table(length: i64) -> String {
    let coins = row(length, 0);
    let mut margins = coins.clone();
    for span in 1..coins.len() {
        for start in 0..coins.len() - span {
            margins[start] =
                (coins[start] - margins[start + 1]).max(coins[start + span] - margins[start]);
        }
    }
    margins[0].to_string()
}

/// Every position of a sum, each once, in a table indexed by what is left of each row.
pub fn exhaustive(rows: i64, length: i64) -> String {
    let rows: Vec<_> = (0..rows).map(|j| row(length, j)).collect();
    let length = length as usize;
    // Shorter intervals come first, so every move leads to an earlier entry.
    let spans =
        (1..=length).flat_map(|span| (0..=length - span).map(move |start| (start, start + span)));
    let intervals: Vec<(usize, usize)> = [(0, 0)].into_iter().chain(spans).collect();
    let index = |interval| intervals.iter().position(|&other| other == interval).unwrap_or(0);
    let takes = |&(start, end): &(usize, usize)| {
        if start == end {
            vec![]
        } else {
            vec![(start, index((start + 1, end))), (end - 1, index((start, end - 1)))]
        }
    };
    let moves: Vec<_> = intervals.iter().map(takes).collect();
    let mut margins = vec![0_i32; intervals.len().pow(rows.len() as u32)];
    let mut digits = vec![0; rows.len()];
    for position in 1..margins.len() {
        let carry =
            digits.iter().position(|&digit| digit + 1 < intervals.len()).expect("one is left");
        digits[..carry].fill(0);
        digits[carry] += 1;
        let (mut best, mut weight) = (i32::MIN, 1);
        for (row, &digit) in rows.iter().zip(&digits) {
            for &(coin, rest) in &moves[digit] {
                best = best.max(row[coin] as i32 - margins[position - (digit - rest) * weight]);
            }
            weight *= intervals.len();
        }
        margins[position] = best;
    }
    margins[margins.len() - 1].to_string()
}
