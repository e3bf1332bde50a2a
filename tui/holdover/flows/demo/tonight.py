"""Tonight's sample chats, as the person's and the model's turns. In the second the model wrote no note."""

STORM = [
    "Shall we do the storm tonight?",
    "Gladly. Where is Maren when it breaks?",
    "On the gallery, trimming the wick. Give me an opening line.",
    "Suddenly, the sky tore open like a great and terrible curtain.",
    "No. Never start a sentence with “suddenly”.",
    "Sorry, you are right. The wind dropped, and the glass began to hum.",
    "That is better. Next time we pick up at the bell.",
    "At the bell, then. Goodnight.",
]

MORNING_AFTER = [
    "The morning after the storm",
    "Maren finds the boat on the shingle, keel up. Shall I draft it?\n\n"
    "There are three ways in:\n"
    "- She sees it from the lamp room, and finishes her chores before she goes down.\n"
    "- Old Tam brings the news, and cannot say it.\n"
    "- The bell is in the boat, dry.",
    "The first. Draft it.",
    "Grief flooded through her as she saw the boat. She felt utterly, hopelessly alone.",
    "That's too much. Never name what Maren feels. She would polish something.",
    "Sorry, you are right. She did the brass twice, and then the brass again. The boat was still there.\n\n"
    "Does she enter it in the log, or tell somebody?",
    "Oh, that's her. Let's go with the logbook as the last page of each chapter.",
    "Then this one can end on the entry: “Wind SW, moderate. One boat.” I could set those in red.",
    "I'm colour-blind, so use italics.",
    "Italics it is.",
    "Next time we write the inquest, from Jo's side.",
    "I will have my awkward questions ready.",
    "ok goodnight",
    "Goodnight.",
]
