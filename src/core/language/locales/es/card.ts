import type { CardData } from '../card-data.ts';

export default {
  ownPages: ['^ sobre|acerca|about|perfil|nosotros', '^ quiénes|quién somos|soy', '^ contacto|cv|currículum'],
  definitions: ['^ el|la? @ es un|una|el|la'],
  streets: ['calle|avenida|plaza|paseo'],
  diminutives: ['ito', 'ita'],
  brief: ['resumen de? @? $'],
  suggestions: {
    person: [
      ['description', '¿Quién es {name}?'],
      ['projects', 'Proyectos'],
      ['skills', 'Habilidades'],
      ['contact', 'Contacto'],
    ],
    organisation: [
      ['description', '¿Qué es {name}?'],
      ['offerings', '¿Qué ofrecen?'],
      ['hours', 'Horario'],
      ['prices', 'Precios'],
      ['contact', 'Contacto'],
    ],
  },
  facets: {
    description: {
      cues: [
        'sobre|de @|él $',
        'sobre|de esta|este|la|el|@ empresa|negocio|tienda|web|sitio $',
        'quién|quiénes es|son|sois él|@? $',
        'qué es esto|@ $',
        'a qué se|os|@ dedica|dedican|dedicáis|dedicas $',
      ],
      headings: ['^ sobre|acerca|about|perfil|nosotros', '^ quiénes|quién somos|soy'],
    },
    offerings: {
      cues: ['qué ofrece|ofreces|ofrecen|ofrecéis|vende|venden|vendéis|hacen|hacéis @? $', 'qué servicios|productos'],
      headings: ['^ nuestros? servicios|productos|cursos $'],
    },
    address: {
      cues: ['dónde están|estáis|vive|vives|queda @? $', 'dirección|ubicación'],
      headings: ['dirección|ubicación', 'cómo llegar', 'dónde estamos', 'contacto'],
      says: ['vivo|estamos en', '^ dirección'],
    },
    hours: { cues: ['horario|horarios', 'cuándo abren|abrís $'], headings: ['horario|horarios'] },
    prices: { cues: ['precios|tarifas'], headings: ['precios|tarifas'] },
    contact: { cues: ['contacto|contactar', 'hablar con una|un? persona|alguien|humano'], headings: ['contacto'] },
    experience: { cues: ['experiencia laboral|profesional? $'], headings: ['experiencia'] },
    skills: { cues: ['habilidades|conocimientos|tecnologías'], headings: ['habilidades|conocimientos|tecnologías'] },
    education: { cues: ['formación|estudios', 'dónde|qué estudió'], headings: ['formación|estudios|educación'] },
    projects: { cues: ['proyectos'], headings: ['proyectos|portafolio|portfolio'] },
    posts: { cues: ['blog|artículos'], headings: ['^ blog|noticias|artículos|posts $'] },
  },
} satisfies CardData;
