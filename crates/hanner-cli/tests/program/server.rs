//! The workbench's guard and limits, over plain HTTP to a server that the test starts.

use serde_json::{Value as Json, json};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

struct Server {
    process: Child,
    host: String,
    token: String,
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

impl Server {
    fn start(flags: &[&str]) -> Server {
        let mut command = Command::new(env!("CARGO_BIN_EXE_hanner"));
        let mut process = command
            .args(["serve", "--port", "0"])
            .args(flags)
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let address =
            BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let pieces: Vec<&str> = address.split('/').collect();
        Server { process, host: pieces[2].into(), token: pieces[3].into() }
    }

    fn send(&self, path: &str, headers: &str, body: &str) -> (u16, String) {
        let (mut stream, mut answer) = (TcpStream::connect(&self.host).unwrap(), Vec::new());
        let method = if body.is_empty() { "GET" } else { "POST" };
        let common = format!(
            "connection: close\r\ncontent-type: application/json\r\ncontent-length: {}",
            body.len()
        );
        // A request that is too large is answered before it is all read.
        let _ = stream.write_all(
            format!("{method} {path} HTTP/1.1\r\n{headers}\r\n{common}\r\n\r\n{body}").as_bytes(),
        );
        let _ = stream.read_to_end(&mut answer);
        let answer = String::from_utf8(answer).unwrap();
        (answer[9..12].parse().unwrap(), answer.split_once("\r\n\r\n").unwrap().1.into())
    }

    fn call(&self, name: &str, body: Json) -> (u16, String) {
        self.send(
            &format!("/{}/{name}", self.token),
            &format!("host: {}", self.host),
            &body.to_string(),
        )
    }

    fn run(&self, source: &str) -> String {
        self.call("run", json!({ "job": "j", "sheet": "s", "source": source })).1
    }
}

#[test]
fn only_the_printed_address_gets_in() {
    let server = Server::start(&[]);
    assert!(server.host.starts_with("127.0.0.1:") && server.token != Server::start(&[]).token);
    let (home, host) = (format!("/{}/", server.token), format!("host: {}", server.host));
    for (path, headers, status) in [
        (&*home, host.clone(), 200),
        (&home, format!("{host}\r\norigin: http://{}", server.host), 200),
        ("/", host.clone(), 403),
        (&format!("/{}/", "0".repeat(32)), host.clone(), 403),
        (&home, "host: other.example".into(), 403),
        (&home, format!("{host}\r\norigin: http://other.example"), 403),
        (&home, format!("{host}\r\norigin: null"), 403),
        (&format!("{home}../Cargo.toml"), host.clone(), 404),
    ] {
        assert_eq!(server.send(path, &headers, "").0, status, "{path} {headers}");
    }
    assert_eq!(server.call("run", json!({ "source": " ".repeat(1 << 20) })).0, 413);
    for name in ["run", "cool", "board", "advice"] {
        let request = json!({ "job": "j", "sheet": "s", "source": "[load][0](\"Cargo.toml\")", "first": "L", "moves": [] });
        assert!(server.call(name, request).1.contains("files cannot be read"), "{name}");
    }
}

#[test]
fn it_answers_rightly_after_a_cell_runs_out_of_time_or_memory() {
    let server = Server::start(&["--timeout", "1", "--memory", "300M"]);
    server.run("g = {4|0}");
    for source in [
        "value(domineering(30, 30))",
        "[n for n in range(10**12)]",
        "f(n) = f(n + 1); f(0)",
        "10**12 * {3|{1|-9}}",
    ] {
        assert!(server.run(source).contains(r#""error":{"message""#), "{source}");
        assert!(server.run("mean(g + domineering(2, 3))").contains(r#""text":"11/4""#), "{source}");
    }
}
