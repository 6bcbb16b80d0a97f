import type { CardData } from '../card-data.ts';

const PLACE = 'site|website|page|place|company|business|shop|project|thing|product|library|tool|app';

export default {
  ownPages: [
    '^ about|bio|biography|profile|info',
    '^ who we|i',
    '^ contact|visit|hire|now|cv|resume|curriculum',
    'find us',
  ],
  definitions: ['^ the? @ is a|an|the', '^ i|we am|are|m|re a|an|@'],
  streets: ['street|road|avenue|lane|boulevard|square|drive|way|st|rd|ave'],
  home: [['live|lives|home', 'work|works from'], ['in|to|near']],
  diminutives: ['y', 'ie', 'i'],
  brief: [
    'sum @ up',
    'summarize|summarise|describe|pitch|introduce @ $',
    'summarize|summarise|describe|pitch|introduce @ in|for|to',
    'summary|overview|brief|rundown|pitch|intro|tldr of|on|about|for @',
    'summary|overview|rundown|pitch|tldr $',
    'why * hire|interview|choose|pick @',
    'what makes @ * special|different|stand|unique out?',
  ],
  suggestions: {
    person: [
      ['description', 'Who is {name}?'],
      ['projects', 'What projects has {name} built?'],
      ['skills', 'What are {name}’s skills?'],
      ['experience', 'Where has {name} worked?'],
      ['contact', 'How can I contact {name}?'],
    ],
    organisation: [
      ['description', 'What is {name}?'],
      ['offerings', 'What do you offer?'],
      ['hours', 'What are your opening hours?'],
      ['prices', 'What are your prices?'],
      ['address', 'Where are you?'],
      ['contact', 'How can I contact you?'],
    ],
  },
  skills: [
    [
      ['database|databases|db|sql'],
      'postgresql postgres mysql mariadb sqlite mongodb redis dynamodb cassandra bigquery snowflake',
    ],
    [['cloud'], 'aws azure gcp heroku cloudflare firebase'],
    [['frontend', 'front end'], 'react vue angular svelte next.js html css tailwind javascript typescript'],
    [['backend', 'back end'], 'django flask fastapi rails laravel node.js nestjs graphql grpc'],
    [['mobile'], 'ios android kotlin swiftui flutter'],
    [['devops|containers|infrastructure'], 'docker kubernetes terraform ansible jenkins'],
    [['testing|tests|qa'], 'pytest jest vitest junit playwright cypress selenium'],
    [['ml|ai', 'machine|deep learning'], 'pytorch tensorflow keras scikit xgboost'],
    [['dashboards|bi|visualization|visualisation'], 'tableau looker metabase d3 matplotlib ggplot2'],
    [['version|source control'], 'git mercurial subversion'],
    [['prototyping', 'design tools|software'], 'figma photoshop illustrator indesign'],
  ],
  facets: {
    description: {
      cues: [
        'who is|are @ $',
        `who|what is|are this ${PLACE}|guy|person? all? about|for? $`,
        `what is|are @ all? about|for? $`,
        `what is the ${PLACE} all? about|for $`,
        `what does this ${PLACE}? do $`,
        `about this|the|@ ${PLACE} $`,
        'about @ $',
        '^ what is it for|about? $',
        '^ what does it do $',
      ],
      personalCues: ['what do|does @ do $', 'what do|does @ do for a? living|work', '@ bio|background|story $'],
      headings: ['^ about|bio|biography|profile', '^ who we|i', '^ introduction|overview $'],
    },
    offerings: {
      cues: [
        'what do|can|does @|they guys? offer|sell|do|provide|have $',
        'what is on offer',
        'what can i get|buy|do here? $',
        'what|which|list|@ * services|products|offerings|features|facilities',
      ],
      headings: [
        '^ our|my? services|products|offerings|treatments|facilities|classes|courses|menu|shop|features $',
        'what we|i do|offer $',
      ],
    },
    address: {
      cues: [
        'where is|are @ guys? $',
        'where is|are @ from',
        'where * located|based|situated',
        'where * @ live|lives|living',
        '@ located|based|live|lives|living in|at|near',
        'where|how * find|get to? @ $',
        'what|which city|country|town|timezone',
        'address|location|directions',
      ],
      headings: ['address|location|directions|visit|venue', 'find us', 'getting here|there', 'contact'],
      says: [
        'located|based|situated in|at|inside|on|near|out',
        'live|lives|living in|near',
        'find us at|on|in',
        '^ address|location',
      ],
    },
    hours: {
      cues: ['opening|business? hours', 'opening times', 'when|time|times|days * @ open|close|shut'],
      headings: ['hours', 'opening times'],
    },
    prices: {
      cues: ['prices|pricing|rates|fees', 'price list', 'how much * @ charge', 'how much is it $', 'how much * cost $'],
      headings: ['prices|pricing|rates|fees|plans|cost|costs|tickets', 'price list'],
    },
    contact: {
      cues: [
        'best? way? to? contact|reach|email|message @',
        'get in touch|contact',
        'get a? hold of @',
        'reach out',
        'contact details|information?',
        '^ email $',
        'what|@ * email $',
        'email address',
        'talk|speak|chat to|with * human|person|someone|somebody|agent|staff|@',
        'want|need|get me? a|an? real|actual? human|person|agent $',
        '^ a? real|actual? human|person please? $',
      ],
      headings: ['contact|contacts', 'in touch', 'hold of', 'say hello|hi', 'reach me|us'],
    },
    phone: {
      cues: ['phone|telephone|contact number', '^ phone|telephone $', 'what|@ * phone $', 'call|ring|phone @'],
      says: ['phone number'],
      headings: ['contact'],
    },
    links: {
      cues: [
        'github|gitlab|linkedin|twitter|mastodon|bluesky|instagram|facebook|dribbble|behance|youtube profile|page|link|account|url|handle?',
        'socials',
        'social media|links|profiles|networks handle|handles?',
      ],
      headings: ['^ elsewhere|links|social|socials|connect $', 'social media|links', 'follow me|us'],
    },
    people: {
      cues: [
        'who made|created|built|wrote|runs|owns|founded|started it|this|@ $',
        'who runs|owns|founded the|this + $',
        'who is behind it|this|@ $',
      ],
      headings: ['^ meet? our|the? team|staff|people $'],
      says: ['founded|created|started|run|owned by', '^ @ by', 'founder|founders'],
    },
    position: {
      cues: [
        'current|present|latest job|role|position|employer|company title?',
        'job title',
        '@ title|role|position at|there',
        'where|who is|does|do|are @ currently? work|working for|at? now|currently? $',
        'what is|are @ doing|working on? now|currently $',
      ],
      says: ['present|current|ongoing', 'currently|now work|working|a|an|at', 'work|works at|for|as'],
    },
    experience: {
      cues: [
        'work|professional|job|industry? experience|history $',
        'how much|many years? of? work|professional? experience',
        'where|places|companies|who * @ worked for|at? before?',
        'where did @ work before?',
        '@ ever? > work|worked at',
        'past|previous|other? jobs|employers|employment|career',
        'what|which|list|any * internships * done|had?',
      ],
      headings: [
        '^ work|professional|my? experience|employment|career history? $',
        'work history',
        'where * worked',
        '^ resume|cv $',
      ],
    },
    skills: {
      cues: [
        'main|core|top|key|technical|tech? skills|skillset|stack|technologies|strengths|expertise',
        'what|which programming|coding? languages|frameworks|tools|tech|software * know|use|used|uses|in|with?',
        'programming|coding languages|language',
        'what * good|best at',
        'what * * written|built|made|make|build|coded it? in|with $',
        'what did|does|do * use there|for? it|that? $',
      ],
      headings: [
        'skills|expertise|toolbox|toolkit',
        'stack|technologies|tech|tools',
        'built|made|work with $',
        'what i use|know',
      ],
    },
    education: {
      cues: [
        'education|educational background?',
        'degree|degrees|qualifications|university|uni|college|school|major|masters|bachelors|phd',
        'where|what|when * @ study|studied|studying|graduate|graduated',
        'go|went to? uni|university|college|school',
      ],
      headings: ['education|qualifications|studies|university|school|schooling'],
      says: ['degree|diploma|graduated|studied|bachelor|ba|bsc|msc|phd|mba'],
    },
    projects: {
      cues: ['projects|portfolio', 'case studies', 'what * @ built|made|created $', 'what * @ worked on $', '@ work $'],
      headings: ['projects|portfolio', 'case studies', '^ my|selected|recent? work $', 'things * built|made'],
    },
    posts: {
      cues: ['blog? posts|articles|blog * written|wrote|write?', 'what * @ written|write|blog|blogged about? $'],
      headings: ['^ blog|posts|articles|writing|notes|journal|news $'],
    },
    cv: {
      cues: ['download|send|copy|link? * resume|cv pdf?'],
      headings: ['^ resume|cv|curriculum'],
      says: ['resume|cv'],
    },
    availability: {
      cues: [
        'when * @ start|begin|available|free',
        'can|could @ start',
        'start date',
        'notice period',
        'availability',
        '@ currently? available|looking|open for|to * work|job|jobs|hire|role|roles|opportunities',
        '@ available $',
        'open to full|part time|contract|freelance|permanent',
      ],
      headings: ['availability|recruiters|hire', 'looking for'],
      says: [
        'can start',
        'notice period',
        'weeks|month|months notice',
        'available from|for|to|immediately',
        'looking for * job|role|position|work',
        'open to * roles|work',
      ],
    },
    seeking: {
      cues: ['what * * @ looking for $', 'what|which * job|jobs|role|roles|work * want|wants|after|seeking $'],
      headings: ['looking for'],
      says: ['looking for * * job|role|position|work', 'seeking'],
    },
    gaps: {
      cues: ['biggest? weakness|weaknesses', 'weak spot|spots|point|points', 'what * @ bad|weak at', 'not good at'],
      headings: ['weaknesses|gaps', 'not good at'],
    },
    interests: {
      cues: ['hobby|hobbies|interests', 'for fun', 'free|spare time', 'outside of? work'],
      headings: ['hobbies|interests', 'outside|away|beyond|off * work|keyboard|clock|code|desk', 'free|spare time'],
      says: ['free|spare time', 'outside of? work', 'when * not', 'hobby|hobbies'],
    },
  },
} satisfies CardData;
