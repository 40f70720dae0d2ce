//! Help, completions and man pages.

use crate::command::Sandbox;

/// The words that start the lines under `Commands:`.
fn commands(help: &str) -> Vec<String> {
    let lines = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let lines = lines.take_while(|line| !line.is_empty()).filter(|line| !line.starts_with("   "));
    let names = lines.map(|line| line.split_whitespace().next().unwrap().to_owned());
    names.filter(|name| name != "help").collect()
}

#[test]
fn every_command_has_an_example_a_man_page_and_completions() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run("man --output pages", "").code, 0);
    let script = sandbox.run("completions bash", "").out;
    let mut all = commands(&sandbox.run("--help", "").out);
    let actions = commands(&sandbox.run("tables --help", "").out);
    all.extend(actions.iter().map(|action| format!("tables {action}")));
    assert!(all.contains(&"solve".to_owned()) && all.contains(&"tables pack".to_owned()));
    for command in all {
        let help = sandbox.run(&format!("{command} --help"), "").out;
        let (_, example) = help.split_once("Example:").expect(&command);
        assert!(example.contains(&format!("tilebase {command}")), "{command}");
        let page = format!("pages/tilebase-{}.1", command.replace(' ', "-"));
        assert!(std::fs::read_to_string(sandbox.path(&page)).unwrap().contains(".SH OPTIONS"));
        assert!(script.contains(&format!(",{})", command.rsplit(' ').next().unwrap())));
    }
    assert!(sandbox.run("man", "").out.contains(".TH tilebase 1"));
}
