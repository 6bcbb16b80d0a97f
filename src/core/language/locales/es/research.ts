import type { ResearchStrings } from '../en/research.ts';

export default {
  webOffer: '¿Buscar en la web?',
  webLeaves:
    'Esta pregunta saldría de tu dispositivo hacia {host}, que la pasa a modelos de IA y a un buscador. La respuesta no sería de este sitio.',
  webSimulated:
    'Esta pregunta saldría de tu dispositivo hacia {host}. Es una demostración: los resultados y los modelos son simulados.',
  webStored:
    'La pregunta también se guarda allí para entrenar un modelo de IA. Antes se quitan los correos y los números largos; los nombres no.',
  webStart: 'Buscar',
  webSearching: 'Buscando en la web…',
  webSteps: 'Pasos: {count}',
  webRoles: 'El alumno es un modelo de IA más barato, que pregunta al maestro cuando duda.',
  webCosts: 'Esto le costó al sitio {cost}; solo con el maestro habría costado {alone}.',

  planner: 'Planificar',
  searcher: 'Buscar',
  triage: 'Clasificar',
  reader: 'Leer',
  writer: 'Redactar',
  student: 'Alumno',
  teacher: 'Maestro',
  tool: 'Herramienta',
  escalated: 'Derivado',
  uncertified: 'Sin certificar',
  simulated: 'Simulado',
  stepFailed: 'Falló',

  webBusy: 'Ha habido demasiadas búsquedas. Inténtalo más tarde.',
  webQuota: 'El cupo de búsquedas se ha agotado por ahora.',
  webRefused: 'Esta pregunta no se puede buscar.',
  webFailed: 'No ha funcionado. Inténtalo de nuevo.',

  codeHave: 'Tengo un código de acceso',
  codeAgain: 'Introducir otro',
  codeLabel: 'Código de acceso',
  codeSend: 'Usar código',
  codeAccepted: 'Tu código de acceso fue aceptado.',
  codeWrong: 'Ese código no fue aceptado.',
  codeBusy: 'Ha habido demasiados intentos. Inténtalo más tarde.',
} satisfies ResearchStrings;
