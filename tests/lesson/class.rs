//! A class of 120, in each form in which a platform gives it.

use std::fs;
use std::io::{Cursor, Write};

use evs_lab::class::{Grade, Gradebook, MOST_BYTES, Spreadsheet, Upload};
use evs_lab::lesson::Personal;
use evs_lab::play::Run;
use evs_lab::syntax::Link;
use evs_lab::worker::{Reply, Request, Worker};
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::command::evs;
use crate::read;

const EXERCISE: &str = "title Task\nprocesses p q\nsend p fifo m\ngoal q: m\ngoal p:\n";
const SIZE: usize = 120;

pub(crate) fn link(text: &str) -> String {
    Link { text: text.to_owned(), ..Link::default() }.url("https://example.org/evs/")
}

fn answer(moves: &str, student: usize) -> String {
    format!("{EXERCISE}{moves}\nnote a <b>note</b>; with, signs\nstudent S{student}\n")
}

fn name(student: usize) -> String {
    if student == 7 { "=Zoë <i>7".to_owned() } else { format!("Student {student}") }
}

fn html(text: &str) -> String {
    text.lines()
        .map(|line| format!("<p dir=\"ltr\">{}</p>", html_escape::encode_text(line)))
        .collect()
}

/// What each student hands in, earliest first, and how it must be marked.
fn handed_in(student: usize) -> (Vec<String>, Grade) {
    let (won, lost) = (answer("receive q m\ndeliver q m", student), answer("settle", student));
    let url = link(&won);
    match student {
        0 => (vec![String::new()], Grade::Unreadable),
        1 => (vec![url[..url.len() - 25].to_owned()], Grade::Unreadable),
        2 => (vec![format!("Task: {} Mine: {url}", link(EXERCISE))], Grade::Won),
        3 => (vec![format!("{url} or {}", link(&lost))], Grade::Unreadable),
        4 => (vec![link(&lost), url], Grade::Won),
        5 => (
            vec![format!("<p><a href=\"{}\">{}…</a></p>", url.replace('&', "&amp;"), &url[..40])],
            Grade::Won,
        ),
        6 => (vec![html(&won)], Grade::Won),
        8 => (vec![format!("# My answer\n\n[Here]({url}).\n")], Grade::Won),
        9 => (vec![won.replace('\n', "\r\n")], Grade::Won),
        10 => (vec![link(&answer("receive p m\nsettle at q", student))], Grade::Won),
        _ if student.is_multiple_of(10) => (vec![link(&lost)], Grade::Lost),
        _ => (vec![url], Grade::Won),
    }
}

/// Each submission with its student and its number.
fn submissions() -> impl Iterator<Item = (usize, usize, String)> {
    (0..SIZE).flat_map(|student| {
        (1..).zip(handed_in(student).0).map(move |(n, text)| (student, n, text))
    })
}

pub(crate) fn zipped(files: impl Iterator<Item = (String, Vec<u8>)>) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        writer.start_file(path, SimpleFileOptions::default()).unwrap();
        writer.write_all(&bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn moodle_files() -> impl Iterator<Item = (String, Vec<u8>)> {
    let files = submissions().map(|(student, number, text)| {
        (
            format!("{}_{}_assignsubmission_file_/try{number}.txt", name(student), 500 + student),
            text.into(),
        )
    });
    files.chain([("__MACOSX/._x".into(), vec![0, 5]), (".DS_Store".into(), vec![0])])
}

fn table(delimiter: u8, preamble: &str) -> Vec<u8> {
    let mut writer =
        csv::WriterBuilder::new().delimiter(delimiter).from_writer(preamble.as_bytes().to_vec());
    writer.write_record(["Name", "ID number", "Question 1", "Response 1"]).unwrap();
    for (student, _, text) in submissions() {
        writer
            .write_record([name(student), (500 + student).to_string(), link(EXERCISE), text])
            .unwrap();
    }
    writer.into_inner().unwrap()
}

fn in_the_page(exercise: &str, files: Vec<Upload>) -> (Reply, usize) {
    let (mut worker, mut reports) = (Worker::default(), 0);
    let files = files.into_iter().flat_map(|it| [Request::File(it.path), Request::Bytes(it.bytes)]);
    let request = Request::Mark { exercise: exercise.into(), id_column: None };
    let mut requests = [request].into_iter().chain(files).chain([Request::EndOfFiles]);
    let mut reply = requests.find_map(|request| worker.handle(request));
    while matches!(reply, None | Some(Reply::Progress { .. })) {
        let mut turns = 0..10;
        (reply, reports) = (worker.resume(|| turns.next().is_some()), reports + 1);
    }
    (reply.unwrap(), reports)
}

/// The marks of the page and of the command, which must be the same.
fn marks(exercise: &str, name: &str, files: Vec<(String, Vec<u8>)>) -> Gradebook {
    let folder = tempfile::tempdir().unwrap();
    for (path, bytes) in &files {
        let path = folder.path().join("class").join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    let given = folder.path().join("class").join(name);
    let command = |flag| evs(&["mark", "-", given.to_str().unwrap(), flag], exercise).out;
    let uploads = files.into_iter().map(|(path, bytes)| Upload { path, bytes }).collect();
    let (Reply::Marks(gradebook), reports) = in_the_page(exercise, uploads) else { panic!() };
    assert_eq!(serde_json::from_str::<Gradebook>(&command("--json")).unwrap(), gradebook);
    assert!(
        command("--excel") == gradebook.written(Spreadsheet::Excel)
            && reports >= gradebook.answers.len() / 10
    );
    gradebook
}

fn marks_of_file(exercise: &str, name: &str, bytes: Vec<u8>) -> Gradebook {
    marks(exercise, name, vec![(name.to_owned(), bytes)])
}

#[test]
fn every_form_gives_each_student_the_same_mark_in_the_page_and_the_command() {
    let canvas = submissions().map(|(student, number, text)| {
        let late = if number > 1 { "LATE_" } else { "" };
        (format!("{}_{late}{}_9{number}_a.txt", name(student), 500 + student), text.into())
    });
    let books = [
        marks(EXERCISE, "", moodle_files().collect()),
        marks_of_file(EXERCISE, "moodle.zip", zipped(moodle_files())),
        marks_of_file(EXERCISE, "canvas.ZIP", zipped(canvas)),
        marks_of_file(EXERCISE, "quiz.csv", table(b',', "")),
        marks_of_file(EXERCISE, "quiz.csv", table(b';', "\u{feff}Week 3, results\r\n\r\n")),
        marks_of_file(EXERCISE, "quiz.csv", [table(b',', "```csv\n"), b"```\n".into()].concat()),
        marks_of_file(EXERCISE, "quiz.tsv", table(b'\t', "\u{feff}")),
    ];
    for (form, book) in books.iter().enumerate() {
        assert_eq!(book.answers.len(), SIZE, "form {form}");
        for student in 0..SIZE {
            let row = book
                .answers
                .iter()
                .find(|row| row.id == Some((500 + student).to_string()))
                .unwrap();
            assert_eq!(
                (row.grade, &row.name),
                (handed_in(student).1, &Some(name(student))),
                "{row:?}"
            );
            assert_eq!(row.remarks.iter().any(|it| it.contains("not counted")), student == 4);
        }
        assert_eq!(book.stopped().collect::<Vec<_>>(), [("q: m", 0), ("p:", 10)]);
        assert_eq!(book.groups(), [106, 10]);
        let csv = book.written(Spreadsheet::Excel);
        assert!(csv.starts_with('\u{feff}') && csv.contains("\"'=Zoë <i>7\""));
        assert_eq!(csv.matches("\r\n").count(), SIZE + 1);
    }
}

#[test]
fn what_cannot_be_read_gets_its_own_cause_and_nobody_vanishes() {
    let two = format!("{}\n{}", link(&answer("settle", 1)), link(&answer("fail p", 2)));
    let files = [
        ("A_1_assignsubmission_file_/a.docx", b"PK\x03\x04...".to_vec(), "an office document"),
        ("B_2_assignsubmission_file_/b.zip", b"PK\x03\x04...".to_vec(), "an archive"),
        ("C_3_assignsubmission_onlinetext/", Vec::new(), "It is empty"),
        ("D_4_assignsubmission_file_/d.txt", two.into(), "several different links"),
        (
            "E_5_assignsubmission_file_/e.txt",
            b"https://example.org/#lesson=safe".to_vec(),
            "holds no run",
        ),
        ("F_6_assignsubmission_file_/f.txt", vec![b' '; 5 << 20], "too large"),
    ];
    let book = marks_of_file(
        EXERCISE,
        "a.zip",
        zipped(files.iter().map(|it| (it.0.into(), it.1.clone()))),
    );
    assert_eq!((book.answers.len(), book.count(Grade::Unreadable)), (6, 6));
    for (row, (.., cause)) in book.answers.iter().zip(files) {
        assert!(row.reason.as_ref().unwrap().contains(cause), "{row:?}");
    }
}

#[test]
fn a_file_that_is_no_class_is_refused_whole() {
    let bomb = zipped((0..=MOST_BYTES >> 22).map(|index| (index.to_string(), vec![0; 1 << 22])));
    let mut lying = bomb.clone();
    // The unpacked size, in each entry of the directory.
    for at in memchr::memmem::find_iter(&bomb, b"PK\x01\x02") {
        lying[at + 24..at + 28].copy_from_slice(&1u32.to_le_bytes());
    }
    let cases = [
        ("a.zip", bomb, "the limit is 64 MiB"),
        ("a.zip", lying, "the limit is 64 MiB"),
        ("a.zip", b"not a zip".to_vec(), "as a zip archive"),
        ("a.csv", b"Name,Answer\nZo\xeb,x".to_vec(), "CSV UTF-8"),
        ("a.csv", b"Name,Answer\n".to_vec(), "no answer in"),
        ("a.csv", format!("Name\n{}", "x\n".repeat(10_001)).into(), "the limit is 10,000"),
    ];
    for (path, bytes, cause) in cases {
        let (reply, _) = in_the_page(EXERCISE, vec![Upload { path: path.into(), bytes }]);
        assert!(
            matches!(&reply, Reply::Failure { text } if text.contains(cause)),
            "{cause}: {reply:?}"
        );
    }
}

#[test]
fn an_id_that_gives_no_task_stops_nobody_else() {
    let story = read("tests/corpus/v1/files/personal.evs");
    let personal = Personal::of(&Run::parse(&story).unwrap()).unwrap();
    let own = link(&personal.solved("41").replace("solution\n", ""));
    let quiz = format!("Username,Answer\n{},{}\n41,{own}\n", "x".repeat(1 << 20), link(EXERCISE));
    let rows = marks_of_file(&story, "quiz.csv", quiz.into()).answers;
    assert_eq!((rows[0].grade, rows[1].grade), (Grade::Unreadable, Grade::Won));
    assert!(rows[0].reason.as_ref().unwrap().contains("the limit is 2 MiB"));
}
