use evs_lab::diagram::logs::LogTable;
use evs_lab::model::{LogEntry, ProcessId, RuleSet};
use evs_lab::play::Run;

use crate::support::RandomRun;

fn drawn(text: &str) -> Vec<String> {
    let run = Run::parse(&text.replace("; ", "\n")).unwrap();
    let word = |entry| match entry {
        Some(LogEntry::Message(message)) => run.names().message(message),
        Some(LogEntry::Configuration { configuration, .. }) if configuration.is_transitional() => {
            "T"
        }
        Some(LogEntry::Configuration { .. }) => "R",
        None => "-",
    };
    let table = LogTable::lay_out(run.record(), run.len(), 20);
    table
        .rows
        .iter()
        .map(|row| row.cells.iter().map(|it| word(it.map(|it| it.what))).collect())
        .collect()
}

#[test]
fn a_delivery_on_the_other_side_of_a_transitional_configuration_stands_apart() {
    let split = "processes p q r; send p safe m; settle at q r; settle at p; partition p | q r";
    assert_eq!(drawn(&format!("{split}; reconfigure; settle")), ["mT-R", "-TmR", "-TmR"]);
}

#[test]
fn configurations_of_different_changes_have_different_columns() {
    let crash = "processes p q r; fail r; reconfigure; settle; recover r";
    let merged = format!("{crash}; partition p q r; reconfigure; settle");
    assert_eq!(drawn(&merged), ["TR-TR", "TR-TR", "--RTR"]);
    let pause = "processes p q r; partition q r; evs-start q; evs-join r; settle; partition p q r";
    let merged = format!("{pause}; evs-start p; evs-join q; evs-join r; settle");
    assert_eq!(drawn(&merged), ["--TR", "TRTR", "TRTR"]);
}

#[test]
fn two_orders_stand_apart() {
    let sent = "processes p q; send p reliable a; send q reliable b";
    assert_eq!(drawn(&format!("{sent}; settle at p; settle b at q; settle")), ["ab-", "-ba"]);
}

#[test]
fn rows_are_the_ends_of_the_logs_and_a_configuration_has_one_column() {
    for (seed, width) in (0..60).zip([4, 15, 1_000].into_iter().cycle()) {
        let record = RandomRun::played(seed, RuleSet::Strict, 1_200).record;
        let table = LogTable::lay_out(&record, 1_000, width);
        let mut columns = std::collections::HashMap::new();
        for (index, row) in table.rows.iter().enumerate() {
            let shown: Vec<_> = row.cells.iter().flatten().copied().collect();
            assert_eq!(shown, record.all_lives(ProcessId(index as u8), 1_000)[row.earlier..]);
            assert!(row.cells.len() <= width && (width < 1_000 || row.earlier == 0));
            for (column, cell) in row.cells.iter().enumerate() {
                if let Some(LogEntry::Configuration { configuration, .. }) = cell.map(|it| it.what)
                {
                    assert_eq!(
                        *columns.entry(configuration).or_insert(column),
                        column,
                        "seed {seed}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_fitted_table_keeps_its_last_columns_and_counts_the_rest() {
    let record = RandomRun::played(1, RuleSet::Strict, 1_200).record;
    let whole = LogTable::lay_out(&record, 1_200, 6);
    for (room, columns) in [(0, 1), (29, 2), (30, 3), (1_000, 6)] {
        let mut table = whole.clone();
        table.fit(room, &|_, _| 10);
        assert_eq!(table.rows[0].cells, whole.rows[0].cells[6 - columns..]);
        for (row, id) in table.rows.iter().zip(record.everyone().iter()) {
            let shown = row.cells.iter().flatten().count();
            assert_eq!(row.earlier + shown, record.all_lives(id, 1_200).len());
        }
    }
}

#[test]
fn shared_cells_cover_each_row_once_with_its_own_entry() {
    let mut tallest = 0;
    for seed in 0..40 {
        let record = RandomRun::played(seed, RuleSet::Strict, 600).record;
        let table = LogTable::lay_out(&record, 600, 12);
        let mut grid = vec![vec![None; table.rows[0].cells.len()]; table.rows.len()];
        for id in record.everyone().iter() {
            for cell in table.cells(id, true) {
                let column = grid[id.index()].iter().position(Option::is_none).unwrap();
                for row in &mut grid[id.index()..][..cell.rows] {
                    assert_eq!(row[column].replace(cell.entry.map(|it| it.what)), None);
                }
                tallest = tallest.max(cell.entry.map_or(0, |_| cell.rows));
            }
        }
        for (covered, row) in grid.iter().zip(&table.rows) {
            let own: Vec<_> = row.cells.iter().map(|it| Some(it.map(|it| it.what))).collect();
            assert_eq!(*covered, own, "seed {seed}");
        }
    }
    assert!(tallest > 2);
}
