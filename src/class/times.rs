//! The order of attempts, from a column of times or attempt numbers.

use jiff::civil::DateTime;
use jiff::fmt::strtime::BrokenDownTime;

/// A later attempt has greater numbers. The first reads a date such as 3/1/26 with the day first,
/// and the second with the month first. `None` if the order is unknown.
pub(super) type Order = [Option<i64>; 2];

/// Without their punctuation.
const DATES_IN_WORDS: [&str; 6] =
    ["%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y", "%A %d %B %Y", "%A %B %d %Y"];
const DATES_IN_NUMBERS: [&str; 2] = ["%d %m %Y", "%m %d %Y"];
const TIMES: [&str; 6] = [" %I:%M:%S %p", " %I:%M %p", " %H:%M:%S", " %H:%M", "T%H:%M:%S", ""];

/// The order of each cell, unless one of them cannot be read. A missing cell has no order.
pub(super) fn orders(cells: &[Option<&str>]) -> Option<Vec<Order>> {
    let [day_first, month_first] = DATES_IN_NUMBERS.map(|date| {
        let read = |cell: &Option<&str>| cell.map_or(Some(None), |it| rank(it, date).map(Some));
        cells.iter().map(read).collect::<Option<Vec<_>>>()
    });
    let first = day_first.as_ref().or(month_first.as_ref())?;
    let second = month_first.as_ref().unwrap_or(first);
    Some(first.iter().zip(second).map(|(&first, &second)| [first, second]).collect())
}

/// Any time zone is ignored, since one table has only one.
fn rank(cell: &str, date_in_numbers: &str) -> Option<i64> {
    // An attempt's number, or a spreadsheet's count of days.
    if let Ok(number) = cell.replace(',', ".").parse::<f64>() {
        return Some((number * 86_400.0) as i64);
    }
    let words = cell.split(|it: char| it.is_whitespace() || ",/.-".contains(it));
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    let starts_with_year = words.first()?.len() == 4;
    let in_numbers = if starts_with_year { "%Y %m %d" } else { date_in_numbers };
    let text = words.join(" ");
    let read = |format: String| {
        let (parsed, _) = BrokenDownTime::parse_prefix(format, &text).ok()?;
        parsed.to_datetime().ok()
    };
    let mut dates = [in_numbers].into_iter().chain(DATES_IN_WORDS);
    let time =
        dates.find_map(|date| TIMES.iter().find_map(|time| read(format!("{date}{time}"))))?;
    Some(time.duration_since(DateTime::ZERO).as_secs())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_ascending(cells: [&str; 2]) -> Option<[bool; 2]> {
        let orders = orders(&cells.map(Some))?;
        Some([0, 1].map(|reading| orders[0][reading] < orders[1][reading]))
    }

    #[test]
    fn times_are_ordered_as_each_platform_writes_them() {
        for cells in [
            ["30 April 2026  11:00 AM", "30 April 2026  1:00 PM"],
            ["Saturday, 28 February 2026, 9:00 PM", "Sunday, 1 March 2026, 9:00 AM"],
            ["2026/03/01 12:30:00\u{202f}AM GMT+1", "2026/03/01 9:00:00\u{202f}AM GMT+1"],
            ["2026-03-01 09:00:00 UTC", "2026-03-01 10:00:00 UTC"],
            ["2026-03-01T09:00:00Z", "2026-03-01T09:00:01Z"],
            ["Sep 30, 2026 9:00 am", "Oct 1, 2026 8:00 am"],
            ["3/1/26 9:00:00", "3/1/26 10:00:00"],
            ["31.01.2026 09:00", "01.02.2026 09:00"],
            ["1/31/2026", "2/1/2026"],
            ["46082.375", "46082.4"],
            ["9", "10"],
        ] {
            assert_eq!(is_ascending(cells), Some([true; 2]), "{cells:?}");
        }
    }

    #[test]
    fn a_date_that_can_be_read_two_ways_has_two_orders_and_other_words_have_none() {
        assert_eq!(is_ascending(["3/1/26 9:00", "2/2/26 9:00"]), Some([true, false]));
        assert_eq!(is_ascending(["1. März 2026 09:00", "2. März 2026 09:00"]), None);
    }
}
